# `route-gone`, in the many ways that one route and its request are written.
project:
  package.json: '{"dependencies": {"express": "4", "axios": "1"}}'
  app/__init__.py: ''
  app/main.py: |
    from fastapi import FastAPI

    app = FastAPI()


    @app.get("/api/items/{id}")
    def read(id: int):
        return id

changes:
- id: component-asks
  base:
    web/Item.vue: |
      <script setup>
      const props = defineProps(["id"]);
      const item = await fetch("/api/items/" + props.id);
      </script>
  files: &moved {app/main.py: [items, goods]}
  findings:
    - [route-gone, web/Item.vue, 3, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']
- id: client-is-imported
  base:
    web/api.ts: |
      import axios from "axios";
      export default axios.create({ baseURL: (import.meta.env.VITE_URL ?? "") + "/api" });
    web/item.ts: |
      import backend from "./api";
      export const item = (id: number) => backend.get(`/items/${id}`);
  files: *moved
  findings:
    - [route-gone, web/item.ts, 2, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']
- id: service-keeps-its-url-in-a-field
  base:
    web/service.ts: |
      export class Items {
        private url = `${process.env.API_URL}/api/items`;
        constructor(private http: any) {}
        one(id: number) { return this.http.get(`${this.url}/${id}`); }
      }
  files: *moved
  findings:
    - [route-gone, web/service.ts, 4, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']
- id: paths-are-in-a-table
  base:
    web/paths.ts: |
      export const paths = { item: (id: number) => `/api/items/${id}` };
    web/one.ts: |
      import { paths } from "./paths";
      export const one = () => fetch(paths.item(1));
  files: *moved
  findings:
    - [route-gone, web/one.ts, 2, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']
- id: paths-are-required
  base:
    web/paths.js: "module.exports = { ONE: '/api/items/1' };\n"
    web/one.js: "const paths = require('./paths');\nfetch(paths.ONE);\n"
  files: *moved
  findings:
    - [route-gone, web/one.js, 2, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']
- id: request-in-a-loop-over-a-list-that-is-filled-later
  base:
    web/one.js: "const ids = [];\nids.push(1);\nfor (const id of ids) fetch('/api/items/' + id);\n"
  files: *moved
  findings:
    - [route-gone, web/one.js, 3, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']
- id: default-base-moves-with-the-prefix
  base:
    web/setup.ts: "import axios from 'axios';\naxios.defaults.baseURL = '/api';\n"
    web/one.ts: "import axios from 'axios';\nexport const one = () => axios.get('/items/1');\n"
  files: {app/main.py: [/api, /v2], web/setup.ts: [/api, /v2]}
  findings: []
- id: default-base-stays
  base:
    web/setup.ts: "import axios from 'axios';\naxios.defaults.baseURL = '/api';\n"
    web/one.ts: "import axios from 'axios';\nexport const one = () => axios.get('/items/1');\n"
  files: {app/main.py: [/api, /v2]}
  findings:
    - [route-gone, web/one.ts, 2, 'the route `GET /api/items/{id}` is now `GET /v2/items/{id}`']
- id: python-service-asks
  base:
    worker.py: |
      import os

      import httpx

      BASE = os.environ.get("SHOP", "http://shop:8000")


      async def load(id):
          async with httpx.AsyncClient(base_url=BASE) as h:
              return await h.get(f"/api/items/{id}")
  files: {app/main.py: null}
  findings:
    - [route-gone, worker.py, 10, 'the route `GET /api/items/{id}` is no longer served']
- id: mocks-comments-and-other-hosts-do-not-ask
  base:
    web/mocks.ts: |
      // fetch("/api/items/1")
      declare const http: any, nock: any;
      http.get("/api/items/1", () => 1);
      nock("http://localhost").get("/api/items/1");
      fetch("https://api.example.com/api/items/1");
  files: *moved
  findings: []
- id: old-route-stays-as-an-alias
  base: &asks {web/one.js: "fetch('/api/items/1');\n"}
  files: {app/main.py: ['@app.get', "@app.get(\"/api/goods/{id}\")\n@app.get"]}
  findings: []
- id: route-moves-to-another-language
  base: *asks
  files:
    app/main.py: null
    server.mjs: |
      import express from "express";
      express().get("/api/items/:id", (req, res) => res.end());
  findings: []
- id: old-catch-all-is-no-answer
  base:
    <<: *asks
    app/pages.py: |
      from app.main import app


      @app.get("/{rest:path}")
      def page(rest):
          return rest
  files: *moved
  findings:
    - [route-gone, web/one.js, 1, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']
- id: a-new-request-for-the-old-path
  files: {<<: [*moved, *asks]}
  findings:
    - [route-gone, web/one.js, 1, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']
- id: a-new-constant-for-the-old-path
  files:
    <<: *moved
    web/one.js: "const ONE = '/api/items/1';\nfetch(ONE);\n"
  findings:
    - [route-gone, web/one.js, 2, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']
- id: path-moves-into-an-enum
  base: *asks
  files:
    app/main.py: ['"/api/items/{id}"', Paths.ITEM.value, 'app =', "import enum\n\nPaths = enum.Enum('Paths', {})\napp ="]
  findings: []
- id: express-modules-with-a-barrel
  base:
    server/app.ts: |
      import express from "express";
      import { carts } from "./routes";
      export class Server {
        app = express();
        constructor() { this.app.use("/carts", carts); }
      }
    server/routes/index.ts: |
      export { default as carts } from "./carts";
    server/routes/carts.ts: |
      import { Router } from "express";
      const r = Router();
      r.post("/", async (req, res) => res.end());
      export default r;
    server/routes/empty.ts: |
      import { Router } from "express";
      export default Router();
    web/cart.ts: "fetch('/carts', { method: 'POST' });\n"
  files: {server/routes/index.ts: [./carts, ./empty]}
  findings:
    - [route-gone, web/cart.ts, 1, the route `POST /carts` is no longer served]
- id: rest-framework-router
  base:
    shop/__init__.py: ''
    shop/urls.py: |
      from django.urls import include, path
      from rest_framework import routers, viewsets


      class Carts(viewsets.ModelViewSet):
          pass


      router = routers.DefaultRouter()
      router.register(r"carts", Carts)
      urlpatterns = [path("v1/", include((router.urls, "shop")))]
    web/cart.js: "fetch('/v1/carts/1/');\nfetch('/v1/carts/1/', { method: 'DELETE' });\n"
  files: {shop/urls.py: [ModelViewSet, ReadOnlyModelViewSet]}
  findings:
    - [route-gone, web/cart.js, 2, the route `DELETE /v1/carts/<pk>` is no longer served]
- id: blueprints-are-registered-in-a-loop
  base:
    shop/__init__.py: |
      from flask import Flask

      from shop import carts

      app = Flask(__name__)
      for blueprint, prefix in [(carts.bp, "/carts")]:
          app.register_blueprint(blueprint, url_prefix=prefix)
    shop/carts.py: |
      from flask import Blueprint

      bp = Blueprint("carts", __name__)
      bp.add_url_rule("/all", view_func=print)
    web/cart.js: "fetch('/carts/all');\n"
  files: {shop/__init__.py: ['"/carts"', '"/baskets"']}
  findings:
    - [route-gone, web/cart.js, 1, the route `/carts/all` is now `/baskets/all`]
- id: routes-that-do-not-parse
  base: *asks
  files: {app/main.py: ['{id}")', '{id}"']}
  findings:
    - [incomplete, app/main.py, 6, 'this code could not be parsed, so its symbols and references were not checked']
