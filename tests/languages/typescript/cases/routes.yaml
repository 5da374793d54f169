# Express and Next.js. tests/graph/test_routes.py checks this project's edges.
project:
  server/package.json: '{"dependencies": {"express": "4", "cors": "2", "hono": "4", "supertest": "7"}}'
  server/app.js: |
    const express = require("express");
    const cors = require("cors");
    const users = require("./users");

    const app = express();
    app.use(cors());
    app.use("/v1/users", users);
    require("./health")(app);
    module.exports = app;
  server/health.js: |
    module.exports = (app) => {
      app.get("/health", function health(req, res) {
        res.send(app.get("name"));
      });
    };
  server/users.js: |
    const { Router } = require("express");

    const router = Router();
    function show(req, res) {}
    function remove(req, res) {}
    router.route("/:id").get(show).delete(remove);
    module.exports = router;
  server/app.test.js: |
    const request = require("supertest");
    const app = require("./app");

    test("is up", () => request(app).get("/health").expect(200));
  site/package.json: '{"dependencies": {"next": "15", "axios": "1"}}'
  site/app/(shop)/api/carts/[id]/route.ts: |
    export async function GET() {}
    export async function PUT() {}
  site/pages/api/ping/index.ts: |
    export default function ping() {}
  site/lib/http.ts: |
    export function send(path: string, options = {}) {
      return fetch("/api" + path, { ...options });
    }
  site/lib/calls.ts: |
    import axios from "axios";
    import { send } from "./http";

    const v1 = axios.create({ baseURL: "http://localhost:3000/v1" });
    export const user = (id: string) => v1.get(`users/${id}`);
    export const save = (id: string) => send(`/carts/${id}`, { method: "PUT" });
    export const ping = () => fetch("/api/ping");
  site/lib/sdk.gen.ts: |
    declare const __request: (config: object, options: object) => void;
    export const drop = () => __request({}, { method: "DELETE", url: "/v1/users/{id}" });

changes:
- id: express-mount-moves
  files: {server/app.js: [/v1/users, /v2/users]}
  findings:
    - [route-gone, site/lib/calls.ts, 5, 'the route `GET /v1/users/:id` is now `GET /v2/users/:id`']
    - [route-gone, site/lib/sdk.gen.ts, 2, 'the route `DELETE /v1/users/:id` is now `DELETE /v2/users/:id`']
- id: express-route-on-a-parameter-moves
  files: {server/health.js: [/health, /status]}
  findings:
    - [route-gone, server/app.test.js, 4, the route `GET /health` is now `GET /status`]
- id: express-mount-is-split
  files:
    server/app.js: ['app.use("/v1/users", users);', 'const v1 = express.Router(); v1.use("/users", cors(), users); app.use("/v1", v1);']
  findings: []
- id: express-mount-cannot-be-read
  files: {server/app.js: ['"/v1/users"', 'process.argv[2]']}
  findings: []
- id: another-framework-takes-over
  files:
    server/app.js: ["require(\"./health\")(app);\n", ""]
    server/health.js: |
      const { Hono } = require("hono");

      module.exports = new Hono().get("/health", (c) => c.text("up"));
  findings: []
- id: next-method-goes
  files: {'site/app/(shop)/api/carts/[id]/route.ts': [PUT, PATCH]}
  findings:
    - [route-gone, site/lib/calls.ts, 6, 'the route `PUT /api/carts/[id]` is no longer served']
- id: next-page-goes
  files: {site/pages/api/ping/index.ts: null}
  findings:
    - [route-gone, site/lib/calls.ts, 7, the route `/api/ping` is no longer served]
- id: next-page-becomes-a-route-handler
  files:
    site/pages/api/ping/index.ts: null
    site/app/api/ping/route.ts: "export const GET = () => 1;\n"
  findings: []
