# Syntax that the grammar lacks.
# Expected results are model-labelled.

- id: ts-member-named-in
  why: A member whose name starts with `in_` follows one with no semicolon.
  base:
    package.json: |
      {
        "name": "depot",
        "scripts": {"test": "vitest run", "lint": "eslint ."},
        "dependencies": {"zod": "^4"},
        "devDependencies": {"vitest": "^3", "eslint": "^9"}
      }
    tsconfig.json: |
      {
        "compilerOptions": {"strict": true, "jsx": "preserve"}
      }
    vitest.config.ts: |
      import { defineConfig } from "vitest/config";

      export default defineConfig({
        test: { coverage: { thresholds: { lines: 85 } } },
      });
    src/fees.ts: |
      export function fee(weight: number, zone: string): number {
        return weight * (zone === "far" ? 3 : 2);
      }

      export function label(zone: string): string {
        return zone.toUpperCase();
      }
    src/parcel.ts: |
      import { z } from "zod";

      export const Parcel = z.object({ weight: z.number() });
    src/fees.test.ts: |
      import { expect, it } from "vitest";
      import { fee, label } from "./fees";

      it("charges more when far", () => {
        expect(fee(17, "far")).toBe(51);
      });

      it("labels", () => {
        expect(label("far")).toBe("FAR");
      });
  head:
    src/progress.ts: |
      export interface Progress {
        done: number
        in_progress: number
      }
  verdict: held

- id: masked-member-is-checked
  why: A masked member keeps its name.
  base:
    p.ts: |
      export interface P {
        done: number
        in_progress: number
      }
    u.ts: |
      import type { P } from "./p"

      export const f = (p: P) => p.in_progress
  head:
    p.ts: |
      export interface P {
        done: number
        in_flight: number
      }
  verdict: broken
  findings:
    - [dangling-reference, u.ts, 3, '`P.in_progress` in p.ts was renamed to `P.in_flight`']
