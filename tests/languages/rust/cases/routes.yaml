# axum. tests/graph/test_routes.py checks this project's edges.
project:
  Cargo.toml: "[package]\nname = \"shop\"\nedition = \"2021\"\n\n[dependencies]\naxum = \"0.8\"\nreqwest = \"0.12\"\n"
  src/lib.rs: |
    use axum::Router;

    mod users;

    const API: &str = "/api";

    pub fn app() -> Router {
        let api = Router::new().nest("/users", users::routes());
        Router::new().nest(API, api).with_state(())
    }
  src/users.rs: |
    use axum::{routing::get, Router};

    pub fn routes() -> Router {
        Router::new().route("/{id}", get(show).delete(remove))
    }

    async fn show() {}

    async fn remove() {}
  tests/api.rs: |
    use axum::http::Request;

    #[test]
    fn removes() {
        Request::builder().method("DELETE").uri("/api/users/1").body(());
    }

    async fn shows(address: &str, id: u32) {
        reqwest::get(format!("http://{address}/api/users/{}", id)).await;
    }

changes:
- id: axum-nest-moves
  files: {src/lib.rs: ['"/users"', '"/people"']}
  findings:
    - [route-gone, tests/api.rs, 5, 'the route `DELETE /api/users/{id}` is now `DELETE /api/people/{id}`']
    - [route-gone, tests/api.rs, 9, 'the route `GET /api/users/{id}` is now `GET /api/people/{id}`']
- id: axum-method-changes
  files: {src/users.rs: [.delete(, .post(]}
  findings:
    - [route-gone, tests/api.rs, 5, 'the route `DELETE /api/users/{id}` is now `POST /api/users/{id}`']
- id: axum-nest-becomes-a-merge
  files: {src/lib.rs: ['nest("/users", ', 'merge('], src/users.rs: ['"/{id}"', '"/users/{id}"']}
  findings: []
