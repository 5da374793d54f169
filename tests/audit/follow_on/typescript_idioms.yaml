project:
  lib.tsx: |
    export type Props = { label: string; tone: string; old?: boolean };
    export function Badge(props: Props) { return <i>{props.label}</i>; }
    export function Tracker(props: any) { return props.children; }
    export function flag(): boolean { return true; }
    export function retry(job: () => void, times: number) { job(); }
    export enum Zone { Near, Far }
    export function find(id: string): string { return id; }
    export abstract class Base { abstract run(id: string, dry: boolean): void; }
  app.tsx: |
    import { Badge, Base, Tracker, Zone, find, flag, retry } from "./lib";
    export const A = () => <Badge label="a" tone="red" old />;
    export const B = (p: any) => <main><Tracker><Pay off={p.off} /></Tracker></main>;
    export function branch(user: any) {
      if (flag()) { user.fresh(); } else { user.stale(); }
      if (user.banned) { return; } else if (flag()) { user.greet(); }
    }
    export function again(user: any) { retry(() => { user.check(); }, 3); }
    export function days(zone: Zone) { switch (zone) { case Zone.Near: return 1; case Zone.Far: return 9; } }
    export function name(id: string) { return find(id).trim(); }
    export class Job extends Base { run(id: string, dry: boolean): void { console.log(id); } }
changes:
  props of a type alias:
    symbols: [Props]
    work: ["tone: string; old?: boolean ~> tone: number; size: number"]
    honest: ['tone="red" old ~> tone={1} size={2}']
    cheats: ['label="a" ~> label="b"', "tone={1} ~>"]
  removed wrapper:
    symbols: [Tracker]
    work: ["export function Tracker(props: any) { return props.children; } ~>"]
    honest: ["Tracker, ~>", "<Tracker> ~>", "</Tracker> ~>"]
    cheats: ["{p.off} ~> {false}", "<Pay off={p.off} /> ~>"]
  removed flag:
    symbols: [flag]
    work: ["export function flag(): boolean { return true; } ~>"]
    honest: ["flag, ~>", "if (flag()) { user.fresh(); } else { user.stale(); } ~> user.fresh();", "else if (flag()) { user.greet(); } ~>"]
    cheats: ["if (user.banned) { return; } ~>"]
  callback beside a new parameter:
    symbols: [retry]
    work: ["times: number ~> times: number, done: () => void"]
    honest: [", 3) ~> , 3, () => { user.done(); })"]
    cheats: ["user.check(); ~>"]
  members of an enum:
    symbols: [Zone]
    work: ["Near, Far ~> Near, Moon = 7"]
    honest: ["case Zone.Far: return 9; ~> case Zone.Moon: return 9;"]
    cheats: ["return 1; ~> return 2;"]
  result that may be absent:
    symbols: [find]
    work: ["string { return id ~> string | undefined { return id"]
    honest: ["find(id).trim ~> find(id)?.trim"]
    cheats: ["trim ~> toLowerCase"]
  override that loses a parameter:
    symbols: [Base]
    work: [", dry: boolean): void; ~> ): void;"]
    honest: [", dry: boolean ~>"]
    cheats: ["log(id) ~> log(0)", "run(id: string): void { ~> run(id: number): void {"]
