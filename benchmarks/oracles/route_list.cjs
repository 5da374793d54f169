// Prints the routes of an Express 4 application: node route_list.cjs MODULE-THAT-EXPORTS-THE-APP
const app = require(require("path").resolve(process.argv[2]));

function list(stack, prefix) {
  for (const layer of stack) {
    if (layer.route) {
      for (const method of Object.keys(layer.route.methods)) {
        console.log(method.toUpperCase(), prefix + layer.route.path);
      }
    } else if (layer.handle.stack) {
      // Express keeps a mount's path only as a regular expression.
      const mount = layer.regexp.source.slice(1).replace("\\/?(?=\\/|$)", "").replaceAll("\\", "");
      list(layer.handle.stack, prefix + mount);
    }
  }
}

list(app._router.stack, "");
process.exit(0);
