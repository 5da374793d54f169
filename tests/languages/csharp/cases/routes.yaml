# ASP.NET. tests/graph/test_routes.py checks this project's edges.
project:
  Shop/Shop.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"></Project>
  Shop/Program.cs: |
    using Shop;

    var app = WebApplication.CreateBuilder(args).Build();
    app.MapGroup("/v1").WithTags("v1").MapCarts();
  Shop/Carts.cs: |
    namespace Shop;

    public static class Carts
    {
        public static void MapCarts(this RouteGroupBuilder group)
        {
            group.MapDelete("/carts/{id:int}", Empty);
        }

        static void Empty(int id) {}
    }
  Shop/ApiController.cs: |
    namespace Shop;

    [Route("api/[controller]")]
    public abstract class ApiController : ControllerBase {}
  Shop/TodoItemsController.cs: |
    namespace Shop;

    public class TodoItemsController : ApiController
    {
        [HttpGet("{id}")]
        public int Show(int id) => id;

        [HttpPost, Route("/import")]
        public void Import() {}
    }
  Client/Client.csproj: <Project Sdk="Microsoft.NET.Sdk"></Project>
  Client/Api.cs: |
    class Api(HttpClient client)
    {
        object Show(int id) => client.GetAsync($"api/todoitems/{id}");
        object Import() => client.PostAsJsonAsync("/import", 1);
        object Empty() => client.DeleteAsync("/v1/carts/7");
    }

changes:
- id: aspnet-controller-is-renamed
  files: {Shop/TodoItemsController.cs: [TodoItemsController, TasksController]}
  findings:
    - [route-gone, Client/Api.cs, 3, 'the route `GET /api/TodoItems/{id}` is no longer served']
- id: aspnet-renamed-controller-keeps-its-route
  files: {Shop/TodoItemsController.cs: [public class TodoItemsController, '[Route("api/TodoItems")] public class TasksController']}
  findings: []
- id: aspnet-group-moves
  files: {Shop/Program.cs: [/v1, /v2]}
  findings:
    - [route-gone, Client/Api.cs, 5, 'the route `DELETE /v1/carts/{id:int}` is now `DELETE /v2/carts/{id:int}`']
- id: aspnet-constraint-is-dropped
  files: {Shop/Carts.cs: ['{id:int}', '{id}']}
  findings: []
