# Spring. tests/graph/test_routes.py checks this project's edges.
project:
  src/main/resources/application.yml: |
    shop:
      base: /api
  src/main/java/shop/Paths.java: |
    package shop;

    public class Paths {
        public static final String OWNERS = "/owners";
    }
  src/main/java/shop/Owners.java: |
    package shop;

    import org.springframework.web.bind.annotation.*;

    @RestController
    @RequestMapping("${shop.base}" + Paths.OWNERS)
    public class Owners {
        @GetMapping({"/{id}", "/{id}/card"})
        public String show(@PathVariable int id) { return ""; }

        @RequestMapping(method = RequestMethod.POST)
        public void add() {}
    }
  src/test/java/shop/OwnersTest.java: |
    package shop;

    import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;

    import org.springframework.test.web.servlet.MockMvc;

    class OwnersTest {
        MockMvc mvc;

        void shows() { mvc.perform(get("/api/owners/{id}", 1)); }

        void adds() { mvc.perform(post("/api" + Paths.OWNERS)); }
    }

changes:
- id: spring-constant-moves-a-controller
  files: {src/main/java/shop/Paths.java: [/owners, /people]}
  findings:
    - [route-gone, src/test/java/shop/OwnersTest.java, 10, 'the route `GET /api/owners/{id}` is now `GET /api/people/{id}`']
- id: spring-property-moves-a-controller
  files: {src/main/resources/application.yml: [/api, /rest]}
  findings:
    - [route-gone, src/test/java/shop/OwnersTest.java, 10, 'the route `GET /api/owners/{id}` is now `GET /rest/owners/{id}`']
    - [route-gone, src/test/java/shop/OwnersTest.java, 12, the route `POST /api/owners` is now `POST /rest/owners`]
- id: spring-mapping-is-shortened
  files: {src/main/java/shop/Owners.java: ['@RequestMapping(method = RequestMethod.POST)', '@PostMapping']}
  findings: []
- id: spring-property-comes-from-elsewhere
  files: {src/main/java/shop/Owners.java: [shop.base, outside.base]}
  findings: []
