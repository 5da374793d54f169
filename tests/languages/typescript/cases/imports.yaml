# Import resolution in TypeScript and JavaScript.
# `imports` is the complete edge set, confirmed with the toolchain named in `checked`.

- id: ts-relative-and-index
  why: Extensionless imports name files, folders with an index, the parent folder, and a file that wins over a folder.
  checked: tsc
  files:
    tsconfig.json: |
      { "compilerOptions": { "module": "esnext", "moduleResolution": "bundler", "jsx": "preserve" } }
    src/main.ts: |
      import { Button } from "./ui";
      import { port } from "./config";
      import { host } from "./config/";
      console.log(Button, port, host);
    src/config.ts: |
      export const port = 80;
    src/config/index.ts: |
      export const host = "local";
    src/ui/index.tsx: |
      export { Button } from "./parts/Button";
      export const theme = "dark";
    src/ui/parts/Button.tsx: |
      import { theme } from "..";
      export const Button = () => <button className={theme} />;
  imports:
    - [src/main.ts, src/ui/index.tsx, runtime]
    - [src/main.ts, src/config.ts, runtime]
    - [src/main.ts, src/config/index.ts, runtime]
    - [src/ui/index.tsx, src/ui/parts/Button.tsx, runtime]
    - [src/ui/parts/Button.tsx, src/ui/index.tsx, runtime]

- id: ts-type-only-forms
  why: Types are imported in each spelling that the compiler erases, and once mixed with a value.
  checked: tsc
  files:
    tsconfig.json: |
      { "compilerOptions": { "module": "esnext", "moduleResolution": "bundler", "isolatedModules": true } }
    src/order.ts: |
      export interface Order { id: number }
      export interface Line { sku: string }
      export const empty: Order = { id: 0 };
      export default class Basket {}
    src/whole.ts: |
      import type { Order } from "./order";
      export const id = (o: Order) => o.id;
    src/inline.ts: |
      import { type Order, type Line } from "./order";
      export type Pair = [Order, Line];
    src/star.ts: |
      import type * as orders from "./order";
      export type Same = orders.Order;
    src/reexport.ts: |
      export type { Order } from "./order";
      export { type Line } from "./order";
    src/mixed.ts: |
      import { type Order, empty } from "./order";
      export const first: Order = empty;
    src/withdefault.ts: |
      import Basket, { type Line } from "./order";
      export const make = (_: Line) => new Basket();
  imports:
    - [src/whole.ts, src/order.ts, type]
    - [src/inline.ts, src/order.ts, type]
    - [src/star.ts, src/order.ts, type]
    - [src/reexport.ts, src/order.ts, type]
    - [src/mixed.ts, src/order.ts, runtime]
    - [src/withdefault.ts, src/order.ts, runtime]

- id: ts-dynamic-import
  why: A router loads its pages lazily, and the pages import the router.
  checked: tsc
  files:
    tsconfig.json: |
      { "compilerOptions": { "target": "es2022", "module": "esnext", "moduleResolution": "bundler" } }
    src/router.ts: |
      import type { Props } from "./pages/home";
      export const base = "/";
      export const start: Props = { title: "Home" };
      export const routes = {
        home: () => import("./pages/home"),
        help: () => import(/* webpackChunkName: "help" */ "./pages/help"),
      };
      export async function admin() {
        return await import(`./pages/admin`);
      }
    src/pages/home.ts: |
      import { base } from "../router";
      export interface Props { title: string }
      export const link = base;
    src/pages/help.ts: |
      export const title = "Help";
    src/pages/admin.ts: |
      export const title = "Admin";
  imports:
    - [src/router.ts, src/pages/home.ts, deferred]
    - [src/router.ts, src/pages/help.ts, deferred]
    - [src/router.ts, src/pages/admin.ts, deferred]
    - [src/pages/home.ts, src/router.ts, runtime]

- id: ts-barrel-export-star
  why: A barrel re-exports in every form; consumers get an edge to the barrel only.
  checked: tsc
  files:
    tsconfig.json: |
      { "compilerOptions": { "module": "esnext", "moduleResolution": "bundler" } }
    src/lib/index.ts: |
      export * from "./math";
      export * as text from "./text";
      export { default as Clock } from "./clock";
      export type * from "./shapes";
    src/lib/math.ts: |
      export const double = (n: number) => n * 2;
    src/lib/text.ts: |
      export const space = " ";
    src/lib/clock.ts: |
      import { double } from ".";
      export default class Clock { tick = double(1); }
    src/lib/shapes.ts: |
      export interface Box { width: number }
    src/app.ts: |
      import { double, Clock } from "./lib";
      console.log(double(2), new Clock());
  imports:
    - [src/lib/index.ts, src/lib/math.ts, runtime]
    - [src/lib/index.ts, src/lib/text.ts, runtime]
    - [src/lib/index.ts, src/lib/clock.ts, runtime]
    - [src/lib/index.ts, src/lib/shapes.ts, type]
    - [src/lib/clock.ts, src/lib/index.ts, runtime]
    - [src/app.ts, src/lib/index.ts, runtime]

- id: ts-paths-without-baseurl
  why: A tsconfig with comments and trailing commas has overlapping path aliases, a fallback target and no baseUrl.
  checked: tsc
  files:
    tsconfig.json: |
      {
        // Schema: https://example.com/tsconfig
        "compilerOptions": {
          "module": "esnext",
          "moduleResolution": "bundler",
          /* aliases */
          "paths": {
            "@/*": ["./src/*", "./generated/*"],
            "@/ui/*": ["./design/*"],
            "settings": ["./src/config/settings.ts"],
          },
        },
        "include": ["**/*.ts"],
      }
    src/page.ts: |
      import { format } from "@/lib/format";
      import { card } from "@/ui/card";
      import { schema } from "@/schema";
      import { locale } from "settings";
      console.log(format, card, schema, locale);
    src/lib/format.ts: |
      export const format = String;
    src/ui/card.ts: |
      export const card = "old";
    design/card.ts: |
      export const card = "new";
    generated/schema.ts: |
      export const schema = {};
    src/config/settings.ts: |
      export const locale = "en";
  imports:
    - [src/page.ts, src/lib/format.ts, runtime]
    - [src/page.ts, design/card.ts, runtime]
    - [src/page.ts, generated/schema.ts, runtime]
    - [src/page.ts, src/config/settings.ts, runtime]

- id: ts-baseurl
  why: Bare specifiers are looked up under baseUrl, not beside the importing file.
  checked: tsc
  files:
    tsconfig.json: |
      { "compilerOptions": { "module": "esnext", "moduleResolution": "node", "baseUrl": "src" } }
    src/features/cart/view.ts: |
      import { money } from "utils/money";
      import { state } from "store";
      export const view = () => money(state.total);
    src/features/cart/store.ts: |
      export const state = { total: 1 };
    src/store/index.ts: |
      export const state = { total: 0 };
    src/utils/money.ts: |
      export const money = (n: number) => n.toFixed(2);
  imports:
    - [src/features/cart/view.ts, src/utils/money.ts, runtime]
    - [src/features/cart/view.ts, src/store/index.ts, runtime]

- id: ts-extends-chain
  why: Aliases are inherited through two extends and stay relative to the file that declares them.
  checked: tsc
  files:
    tsconfig.base.json: |
      { "compilerOptions": { "paths": { "@org/dates": ["./libs/dates/src/index.ts"] } } }
    config/tsconfig.web.json: |
      { "extends": "../tsconfig.base", "compilerOptions": { "module": "esnext", "moduleResolution": "bundler" } }
    config/tsconfig.strict.json: |
      { "compilerOptions": { "strict": true } }
    apps/site/tsconfig.json: |
      { "extends": ["../../config/tsconfig.web.json", "../../config/tsconfig.strict.json"], "include": ["src"] }
    apps/site/src/main.ts: |
      import { week } from "@org/dates";
      console.log(week);
    libs/dates/src/index.ts: |
      export { week } from "./week";
    libs/dates/src/week.ts: |
      export const week = 7;
  imports:
    - [apps/site/src/main.ts, libs/dates/src/index.ts, runtime]
    - [libs/dates/src/index.ts, libs/dates/src/week.ts, runtime]

- id: ts-solution-references
  why: The root tsconfig only lists references, and the alias is in tsconfig.app.json, as in Vite projects.
  checked: tsc
  files:
    tsconfig.json: |
      { "files": [], "references": [{ "path": "./tsconfig.node.json" }, { "path": "./tsconfig.app.json" }] }
    tsconfig.app.json: |
      {
        "compilerOptions": { "noEmit": true, "module": "esnext", "moduleResolution": "bundler", "jsx": "preserve",
          "allowImportingTsExtensions": true, "paths": { "~/*": ["./src/*"] } },
        "include": ["src"]
      }
    tsconfig.node.json: |
      {
        "compilerOptions": { "noEmit": true, "module": "esnext", "moduleResolution": "bundler", "paths": { "~/*": ["./tools/*"] } },
        "include": ["tools"]
      }
    src/main.tsx: |
      import { App } from "./App.tsx";
      export const root = <App />;
    src/App.tsx: |
      import { name } from "~/env";
      export const App = () => <h1>{name}</h1>;
    src/env.ts: |
      export const name = "browser";
    tools/env.ts: |
      export const name = "build";
    tools/bundle.ts: |
      import { name } from "~/env";
      console.log(name);
  imports:
    - [src/main.tsx, src/App.tsx, runtime]
    - [src/App.tsx, src/env.ts, runtime]
    - [tools/bundle.ts, tools/env.ts, runtime]

- id: ts-js-extension-names-ts
  why: Under NodeNext, specifiers end in .js, .mjs or .cjs while the sources are .ts, .tsx, .mts and .cts.
  checked: tsc
  files:
    package.json: |
      { "name": "tool", "type": "module" }
    tsconfig.json: |
      { "compilerOptions": { "module": "nodenext", "jsx": "preserve", "outDir": "dist" } }
    src/main.ts: |
      import { parse } from "./parse.js";
      import { View } from "./view/index.js";
      import { mode } from "./env.mjs";
      import legacy from "./env.cjs";
      console.log(parse, View, mode, legacy);
    src/parse.ts: |
      export const parse = JSON.parse;
    src/view/index.tsx: |
      export const View = () => <p />;
    src/env.mts: |
      export const mode = "esm";
    src/env.cts: |
      import limits = require("./limits.cjs");
      export = { mode: "cjs", max: limits.max };
    src/limits.cts: |
      export const max = 5;
  imports:
    - [src/main.ts, src/parse.ts, runtime]
    - [src/main.ts, src/view/index.tsx, runtime]
    - [src/main.ts, src/env.mts, runtime]
    - [src/main.ts, src/env.cts, runtime]
    - [src/env.cts, src/limits.cts, runtime]

- id: ts-npm-workspaces-exports
  why: A workspace package publishes its sources through exports, with a subpath and a pattern.
  checked: tsc
  files:
    package.json: |
      { "name": "root", "private": true, "workspaces": ["packages/*", "apps/*"] }
    tsconfig.json: |
      { "compilerOptions": { "module": "esnext", "moduleResolution": "bundler" } }
    packages/kit/package.json: |
      {
        "name": "@acme/design",
        "version": "1.0.0",
        "exports": { ".": "./src/entry.ts", "./colors": "./src/tokens/palette.ts", "./icons/*": "./src/svg/*.ts" }
      }
    packages/kit/src/entry.ts: |
      import { red } from "@acme/design/colors";
      export const danger = red;
    packages/kit/src/index.ts: |
      export const danger = "unused";
    packages/kit/src/tokens/palette.ts: |
      export const red = "#f00";
    packages/kit/src/svg/star.ts: |
      export const star = "*";
    apps/web/package.json: |
      { "name": "web", "version": "1.0.0", "dependencies": { "@acme/design": "*" } }
    apps/web/src/colors.ts: |
      export const red = "unused";
    apps/web/src/main.ts: |
      import { danger } from "@acme/design";
      import { red } from "@acme/design/colors";
      import { star } from "@acme/design/icons/star";
      console.log(danger, red, star);
  imports:
    - [packages/kit/src/entry.ts, packages/kit/src/tokens/palette.ts, runtime]
    - [apps/web/src/main.ts, packages/kit/src/entry.ts, runtime]
    - [apps/web/src/main.ts, packages/kit/src/tokens/palette.ts, runtime]
    - [apps/web/src/main.ts, packages/kit/src/svg/star.ts, runtime]

- id: ts-references-dist-to-source
  why: A workspace package's entry points name dist files that are not committed; project references lead to the source.
  checked: tsc
  files:
    .gitignore: |
      dist
      node_modules
    package.json: |
      { "name": "root", "private": true, "workspaces": ["packages/*"] }
    packages/core/package.json: |
      {
        "name": "@calc/core",
        "version": "1.0.0",
        "type": "module",
        "exports": { ".": { "types": "./dist/index.d.ts", "import": "./dist/index.js" } }
      }
    packages/core/tsconfig.json: |
      { "compilerOptions": { "composite": true, "module": "nodenext", "rootDir": "src", "outDir": "dist" }, "include": ["src"] }
    packages/core/src/index.ts: |
      export const add = (a: number, b: number) => a + b;
    packages/cli/package.json: |
      { "name": "@calc/cli", "version": "1.0.0", "type": "module", "dependencies": { "@calc/core": "1.0.0" } }
    packages/cli/tsconfig.json: |
      {
        "compilerOptions": { "module": "nodenext", "rootDir": "src", "outDir": "dist" },
        "include": ["src"],
        "references": [{ "path": "../core" }]
      }
    packages/cli/src/index.ts: |
      import { add } from "@calc/core";
      console.log(add(1, 2));
  imports:
    - [packages/cli/src/index.ts, packages/core/src/index.ts, runtime]

- id: ts-subpath-imports-dist
  why: A TypeScript package maps its hash imports to the output folder, and the compiler maps them back to the source.
  checked: tsc
  files:
    package.json: |
      { "name": "feed", "type": "module", "imports": { "#lib/*": "./dist/lib/*.js" } }
    tsconfig.json: |
      { "compilerOptions": { "module": "nodenext", "rootDir": "src", "outDir": "dist" }, "include": ["src"] }
    src/main.ts: |
      import { trim } from "#lib/text";
      console.log(trim(" a "));
    src/lib/text.ts: |
      export const trim = (s: string) => s.trim();
  imports:
    - [src/main.ts, src/lib/text.ts, runtime]

- id: ts-strings-comments-non-ascii
  why: Import-like text sits in comments, strings and JSX, and the real imports name non-ASCII files.
  checked: tsc
  files:
    tsconfig.json: |
      { "compilerOptions": { "module": "esnext", "moduleResolution": "bundler", "jsx": "preserve" } }
    src/app.ts: |
      import { Ayuda } from "./página";
      export const app = Ayuda;
    src/página.tsx: |
      // import { app } from "./app";
      /* const old = require("./app"); */
      /* 🎉 */ import { 挨拶 } from './文言/挨拶';
      const sample = `
      import { app } from "./app";
      `;
      const hint = 'import("./app")';
      export const Ayuda = () => <pre title={hint}>import app from "./app"; {sample} {挨拶}</pre>;
    src/文言/挨拶.ts: |
      export const 挨拶 = "こんにちは";
  imports:
    - [src/app.ts, src/página.tsx, runtime]
    - [src/página.tsx, src/文言/挨拶.ts, runtime]

- id: js-jsconfig-jsx
  why: A plain JavaScript React app keeps its alias in jsconfig.json and leaves out .jsx.
  checked: tsc
  files:
    jsconfig.json: |
      { "compilerOptions": { "module": "esnext", "moduleResolution": "bundler", "jsx": "preserve", "paths": { "@/*": ["./*"] } } }
    pages/index.js: |
      import Header from "@/components/Header";
      import * as api from "../lib/api";
      export default function Home() {
        return <Header title={api.title} />;
      }
    components/Header/index.jsx: |
      import Logo from "./Logo";
      export default ({ title }) => <h1><Logo />{title}</h1>;
    components/Header/Logo.jsx: |
      export default () => <img alt="" />;
    lib/api.js: |
      export const title = "Home";
  imports:
    - [pages/index.js, components/Header/index.jsx, runtime]
    - [pages/index.js, lib/api.js, runtime]
    - [components/Header/index.jsx, components/Header/Logo.jsx, runtime]

- id: js-commonjs-require
  why: CommonJS code requires files, a folder and the package root, and puts off one require to break a cycle.
  checked: node
  files:
    package.json: |
      { "name": "server", "main": "lib/app.js" }
    lib/app.js: |
      const http = require("http");
      const { list } = require("./routes");
      const level = require("./log.cjs").level;
      module.exports = { http, list, level };
    lib/http.js: |
      module.exports = require("node:http");
    lib/log.cjs: |
      exports.level = "info";
    lib/routes/index.js: |
      module.exports = { ...require("./list") };
    lib/routes/list.js: |
      exports.list = function () {
        return require("../app").level;
      };
    test/smoke.js: |
      require("..");
  imports:
    - [lib/app.js, lib/routes/index.js, runtime]
    - [lib/app.js, lib/log.cjs, runtime]
    - [lib/routes/index.js, lib/routes/list.js, runtime]
    - [lib/routes/list.js, lib/app.js, deferred]
    - [test/smoke.js, lib/app.js, runtime]

- id: js-side-effect-cycle
  why: Imports that bind no name still load the file, and here they close a cycle.
  checked: node
  files:
    package.json: |
      { "name": "widgets", "type": "module" }
    src/registry.js: |
      import "./builtins.js";
      export function describe() {
        return "registry";
      }
    src/builtins.js: |
      import './widgets/clock.mjs'
    src/widgets/clock.mjs: |
      import { describe } from "../registry.js";
      globalThis.clockOwner = describe();
  imports:
    - [src/registry.js, src/builtins.js, runtime]
    - [src/builtins.js, src/widgets/clock.mjs, runtime]
    - [src/widgets/clock.mjs, src/registry.js, runtime]
