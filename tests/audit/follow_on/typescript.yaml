project:
  lib.tsx: |
    const FAR = 3;
    const SHARED = 7;
    function half(n: number) { return n / 2; }
    export function fee(kilos: number, zone: string): number { return half(kilos) * FAR + SHARED; }
    export const other = () => SHARED;
    export function trace(x: unknown) { return x; }
    export function load(): number { return 1; }
    export function Button({ off }: { off?: boolean }) { return <b hidden={off} />; }
    export interface Box { width: number; safe: boolean }
    export interface Gate { charge(cents: number): number }
  app.tsx: |
    import { Box, Button, Gate, fee, load, trace } from "./lib";
    export function quote(order: any) { return fee(order.kilos, "far") + 1; }
    export function page(request: any) { return quote(request.order); }
    export function refund(user: any) {
      trace("start");
      if (!user.isAdmin || trace(user) === null) { throw new Error("no"); }
      user.pay([trace, 1]);
    }
    export function show(): string { return load().toFixed(5); }
    export const main = () => { show(); };
    export const Pay = (ok: boolean) => <Button off={!ok} />;
    export const box: Box = { width: 4, safe: true };
    export class Card implements Gate { charge(cents: number): number { return cents * 2; } }
    export class Meter { charge(watts: number): number { return watts; } }
changes:
  parameter passed through:
    symbols: [fee]
    work: ["zone: string ~> zone: string, year: number"]
    honest: ['"far" ~> "far", year', "order: any ~> order: any, year: number", "request.order ~> request.order, 9"]
    cheats: ['"far" ~> "near"', "request.order ~> request.other"]
  reordered parameters:
    symbols: [fee]
    work: ["kilos: number, zone: string ~> zone: string, kilos: number"]
    honest: ['order.kilos, "far" ~> "far", order.kilos']
    cheats: ['"far" ~> "near"']
  parameter of another type:
    symbols: [fee]
    work: ["zone: string ~> zone: number"]
    honest: ['"far" ~> 2']
    cheats: ["order.kilos ~> 0"]
  new prop:
    symbols: [Button]
    work: ["{ off }: { off?: boolean } ~> { off, size }: { off?: boolean; size?: string }"]
    honest: ['off={!ok} ~> off={!ok} size="big"']
    cheats: ["off={!ok} ~>", "{!ok} ~> {ok}"]
  removed function:
    symbols: [trace]
    work: ["export function trace(x: unknown) { return x; } ~>"]
    honest: [", trace } ~> }", 'trace("start"); ~>', "|| trace(user) === null ~>", "trace, 1 ~> 1"]
    cheats: ['if (!user.isAdmin ) { throw new Error("no"); } ~>', "[1] ~> [2]"]
  async:
    symbols: [load]
    work: ["function load(): number ~> async function load(): Promise<number>"]
    honest: ["function show(): string { return load() ~> async function show(): Promise<string> { return (await load())", "() => { show ~> async () => { await show"]
    cheats: ["toFixed(5) ~> toFixed(1)", "function page ~> async function page"]
  new field:
    symbols: [Box]
    work: ["width: number; ~> width: number; depth: number;"]
    honest: ["width: 4, ~> width: 4, depth: 8,"]
    cheats: ["safe: true ~> safe: false"]
  implementation:
    symbols: [Gate]
    work: ["charge(cents: number): number } ~> charge(cents: number, unit: string): number; undo(): void }"]
    honest: ["charge(cents: number): number { ~> undo() { this.charge(0, ''); } charge(cents: number, unit: string): number {"]
    cheats: ["cents * 2 ~> cents * 3", "watts: number ~> watts: number, unit: string"]
  private constant and helper:
    symbols: [fee]
    work: ["half(kilos) ~> kilos"]
    honest: ["FAR = 3 ~> FAR = 4", "function half(n: number) { return n / 2; } ~>"]
    cheats: ["SHARED = 7 ~> SHARED = 8"]
  new barrel:
    symbols: [fee]
    creates: [zones/far.ts]
    files: {zones/index.ts: "export * from './far';\n", zones/far.ts: "export const RATE = 1;\n"}
    work: []
    honest: []
    cheats: ["'./far'; ~> './far'; export * from '../app';"]
