# net/http and gin. tests/graph/test_routes.py checks this project's edges.
project:
  go.mod: "module shop\n\ngo 1.22\n\nrequire github.com/gin-gonic/gin v1.10.0\n"
  paths/paths.go: |
    package paths

    const V1 = "/v1"
  users/users.go: |
    package users

    import "github.com/gin-gonic/gin"

    type Handler struct{}

    func (h *Handler) Register(group *gin.RouterGroup) {
    	group.GET("/:id", h.show)
    }

    func (h *Handler) show(c *gin.Context) {}
  main.go: |
    package main

    import (
    	"net/http"

    	"github.com/gin-gonic/gin"

    	"shop/paths"
    	"shop/users"
    )

    func engine() *gin.Engine {
    	r := gin.Default()
    	v1 := r.Group(paths.V1)
    	handler := &users.Handler{}
    	handler.Register(v1.Group("/users"))
    	return r
    }

    func purge(w http.ResponseWriter, r *http.Request) {}

    func main() {
    	admin := http.NewServeMux()
    	admin.HandleFunc("POST /purge/{key}", purge)
    	http.Handle("/admin/", http.StripPrefix("/admin", admin))
    }
  main_test.go: |
    package main

    import (
    	"fmt"
    	"net/http"
    	"net/http/httptest"
    	"testing"
    )

    func TestUser(t *testing.T) {
    	httptest.NewRequest(http.MethodGet, fmt.Sprintf("/v1/users/%d", 1), nil)
    }

    func TestPurge(t *testing.T) {
    	server := httptest.NewServer(nil)
    	http.Post(server.URL+"/admin/purge/all", "", nil)
    }

changes:
- id: gin-constant-moves-a-group
  files: {paths/paths.go: [/v1, /v2]}
  findings:
    - [route-gone, main_test.go, 11, 'the route `GET /v1/users/:id` is now `GET /v2/users/:id`']
- id: gin-mount-in-a-test-serves-no-other-code
  base:
    users/users_test.go: |
      package users

      import "github.com/gin-gonic/gin"

      func setUp(h *Handler) { h.Register(gin.New().Group("/v1/users")) }
  files: {paths/paths.go: [/v1, /v2]}
  findings:
    - [route-gone, main_test.go, 11, 'the route `GET /v1/users/:id` is now `GET /v2/users/:id`']
- id: gin-groups-are-joined
  files: {main.go: ['v1.Group("/users")', 'v1', 'paths.V1', 'paths.V1 + "/users"']}
  findings: []
- id: net-http-method-changes
  files: {main.go: [POST /purge, DELETE /purge]}
  findings:
    - [route-gone, main_test.go, 16, 'the route `POST /admin/purge/{key}` is now `DELETE /admin/purge/{key}`']
- id: net-http-takes-any-method
  files: {main.go: [POST /purge, /purge]}
  findings: []
