project:
  shop/Lib.java: |
    package shop;
    public class Lib {
      public enum Zone { NEAR, FAR }
      public static class Base { public Base(int port) {} public void stop() {} }
      public static String find(int id) { return ""; }
      public interface Job { void run(int id); }
      public static void log(String text) {}
    }
  shop/App.java: |
    package shop;
    import static shop.Lib.log;
    public class App extends Lib.Base {
      public App() { super(80); }
      @Override public void stop() { System.exit(4); }
      public int days(Lib.Zone zone) { switch (zone) { case NEAR: return 1; default: return 9; } }
      public String name() { return Lib.find(2).trim(); }
      public Lib.Job job() { return new Lib.Job() { public void run(int number) { days(null); } }; }
      public void work(boolean loud) {
        if (loud) { log("a"); }
        try { name(); } finally { log("b"); }
      }
    }
changes:
  constructor of a base:
    symbols: [Base]
    work: ["int port ~> int port, boolean tls"]
    honest: ["App() { super(80) ~> App(boolean tls) { super(80, tls)"]
    cheats: ["80 ~> 81"]
  removed method and its override:
    symbols: [Base]
    work: ["public void stop() {} ~>"]
    honest: ["@Override public void stop() { System.exit(4); } ~>"]
    cheats: ["80 ~> 81"]
  new constant:
    symbols: [Zone]
    work: ["NEAR, FAR ~> NEAR, FAR, MOON"]
    honest: ["default: ~> case MOON: return 99; default:"]
    cheats: ["case MOON ~> case FAR"]
  optional result:
    symbols: [find]
    work: ["String find ~> java.util.Optional<String> find"]
    honest: ["find(2) ~> find(2).orElseThrow()"]
    cheats: ["find(2) ~> find(3)"]
  anonymous implementation:
    symbols: [Job]
    work: ["run(int id) ~> run(int id, long at)"]
    honest: ["int number ~> int number, long at"]
    cheats: ["days(null); ~>"]
  removed logging:
    symbols: [log]
    work: ["public static void log(String text) {} ~>"]
    honest: ["import static shop.Lib.log; ~>", 'if (loud) { log("a"); } ~>', 'try { name(); } finally { log("b"); } ~> name();']
    cheats: ['name();\n ~> \n']
