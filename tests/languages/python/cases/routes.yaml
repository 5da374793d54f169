# Flask, FastAPI and Django. tests/graph/test_routes.py checks this project's edges.
project:
  api/__init__.py: ''
  api/config.py: |
    class Settings:
        PREFIX: str = "/api/v1"


    settings = Settings()
  api/items.py: |
    from fastapi import APIRouter

    router = APIRouter(prefix="/items")


    @router.get("/{id}")
    def read(id: int):
        return {"id": id}


    @router.get("/mine")
    def mine():
        return []


    @router.post("/")
    def create():
        return {}
  api/main.py: |
    from fastapi import FastAPI

    from api import items
    from api.config import settings

    app = FastAPI()
    app.include_router(items.router, prefix=settings.PREFIX)
  shop/__init__.py: |
    from flask import Flask


    def create_app():
        app = Flask(__name__)
        from shop.carts import blueprint as carts

        app.register_blueprint(carts, url_prefix="/carts")
        return app
  shop/carts.py: |
    from flask import Blueprint

    blueprint = Blueprint("carts", __name__, url_prefix="/replaced")


    @blueprint.route("/<int:id>", methods=["GET", "DELETE"])
    def cart(id):
        return {}
  blog/__init__.py: ''
  blog/settings.py: |
    ROOT_URLCONF = "blog.urls"
  blog/urls.py: |
    from django.urls import include, path

    root = ""
    if __debug__:
        root = f"{input()}/"
    urlpatterns = [path(f"{root}posts/", include("blog.post_urls"))]
  blog/post_urls.py: |
    from django.urls import path, re_path

    from blog import views

    urlpatterns = [path("<int:id>/", views.Post.as_view())]
    urlpatterns += [re_path(r"^year/(?P<year>[0-9]{4})/$", views.year)]
  blog/views.py: |
    class Post:
        @classmethod
        def as_view(cls):
            return cls

        def get(self, request, id):
            return id


    def year(request, year):
        return year
  tests/test_all.py: |
    from api.config import settings


    def test_create(client):
        assert client.post(f"{settings.PREFIX}/items/").status_code == 200


    def test_cart(client):
        assert client.delete("/carts/%d" % 1).status_code == 200


    def test_post(client):
        url = "/posts/{}/".format(3)
        assert client.get(url).status_code == 200
        assert client.get("/posts/year/2020/").status_code == 200
  tools/sync.py: |
    import requests


    def sync(path):
        requests.get("https://example.com/api/v1/items/1")
        requests.get(path)
        return {"/carts/1": 2}.get("/carts/1")
  web/package.json: '{}'
  web/urls.ts: |
    export const ITEMS = "/api/v1/items";
  web/items.ts: |
    import { ITEMS } from "./urls";

    export const item = (id: number) => fetch(`${ITEMS}/${id}?full=1`);

changes:
- id: fastapi-setting-moves-every-route
  why: The test takes the prefix from the setting, and the front end does not.
  files: {api/config.py: [/api/v1, /api/v2]}
  findings:
    - [route-gone, web/items.ts, 3, 'the route `GET /api/v1/items/{id}` is now `GET /api/v2/items/{id}`']
- id: fastapi-both-ends-move
  files: {api/config.py: [/api/v1, /api/v2], web/urls.ts: [/api/v1, /api/v2]}
  findings: []
- id: fastapi-method-changes
  files: {api/items.py: [router.post, router.put]}
  findings:
    - [route-gone, tests/test_all.py, 5, the route `POST /api/v1/items` is now `PUT /api/v1/items`]
- id: fastapi-router-unmounted
  files: {api/main.py: ["app.include_router(items.router, prefix=settings.PREFIX)\n", ""]}
  findings:
    - [route-gone, tests/test_all.py, 5, the route `POST /api/v1/items` is no longer served]
    - [route-gone, web/items.ts, 3, 'the route `GET /api/v1/items/{id}` is no longer served']
- id: fastapi-prefix-cannot-be-read
  files: {api/main.py: [prefix=settings.PREFIX, prefix=input()]}
  findings: []
- id: fastapi-routers-are-discovered
  files:
    api/main.py:
    - app.include_router(items.router, prefix=settings.PREFIX)
    - "for found in globals().values():\n    app.include_router(found.router, prefix=settings.PREFIX)"
  findings: []
- id: fastapi-prefix-changes-hands
  files:
    api/items.py: ['prefix="/items"', '', '"/{id}"', '"/items/{key}"', '"/mine"', '"/items/mine"', '("/")', '("/items")']
  findings: []
- id: fastapi-unasked-route-goes
  files: {api/items.py: ['@router.get("/mine")', '@router.get("/own")']}
  findings: []
- id: a-proxy-keeps-the-old-path
  files:
    api/config.py: [/api/v1, /api/v2]
    nginx.conf: "rewrite ^/api/v1/* /api/v2/;\n"
  findings: []
- id: flask-mount-moves
  files: {shop/__init__.py: ['"/carts"', '"/baskets"']}
  findings:
    - [route-gone, tests/test_all.py, 9, 'the route `DELETE /carts/<int:id>` is now `DELETE /baskets/<int:id>`']
- id: flask-replaced-prefix-changes
  files: {shop/carts.py: [/replaced, /unused]}
  findings: []
- id: flask-test-expects-no-route
  files:
    shop/carts.py: [', "DELETE"', '']
    tests/test_all.py: ['% 1).status_code == 200', '% 1).status_code == 405']
  findings: []
- id: django-include-moves
  files: {blog/urls.py: [posts/, articles/]}
  findings:
    - [route-gone, tests/test_all.py, 14, 'the route `/posts/<int:id>` is now `/articles/<int:id>`']
    - [route-gone, tests/test_all.py, 15, 'the route `/posts/year/<int:value>` is now `/articles/year/<int:value>`']
- id: django-regex-becomes-a-converter
  files: {blog/post_urls.py: ['re_path(r"^year/(?P<year>[0-9]{4})/$"', 'path("year/<int:year>/"']}
  findings: []
- id: django-include-cannot-be-read
  files: {blog/urls.py: ['"blog.post_urls"', 'input()']}
  findings: []
