# Import resolution in Java.
# `imports` is the complete edge set, confirmed with the toolchain named in `checked`.

- id: java-same-package-and-wildcard
  why: Types come from the same package and from a wildcard import; only those that are used count.
  checked: javac
  files:
    src/main/java/com/shop/order/Checkout.java: |
      package com.shop.order;

      import com.shop.model.*;
      import java.util.*;

      public class Checkout {
          // Refund is handled elsewhere.
          List<Item> items = new ArrayList<>();
          String note = "import com.shop.model.Coupon;";

          Receipt pay() { return new Receipt(); }
      }
    src/main/java/com/shop/order/Receipt.java: |
      package com.shop.order;

      public class Receipt {}
    src/main/java/com/shop/order/Refund.java: |
      package com.shop.order;

      public class Refund extends Receipt {}
    src/main/java/com/shop/model/Item.java: |
      package com.shop.model;

      public record Item(String sku) {}
    src/main/java/com/shop/model/Coupon.java: |
      package com.shop.model;

      public class Coupon {}
  imports:
    - [src/main/java/com/shop/order/Checkout.java, src/main/java/com/shop/model/Item.java, runtime]
    - [src/main/java/com/shop/order/Checkout.java, src/main/java/com/shop/order/Receipt.java, runtime]
    - [src/main/java/com/shop/order/Refund.java, src/main/java/com/shop/order/Receipt.java, runtime]

- id: java-nested-and-static-imports
  why: Imports name a nested class, a static method and all static members of an enum.
  checked: javac
  files:
    src/main/java/org/web/Client.java: |
      package org.web;

      import static org.web.http.Method.*;
      import static org.web.text.Strings.clean;

      import org.web.http.Request.Builder;

      public class Client {
          Object get() { return new Builder(GET, clean(" /a ")); }
      }
    src/main/java/org/web/http/Request.java: |
      package org.web.http;

      public class Request {
          public static class Builder {
              public Builder(Method method, String path) {}
          }
      }
    src/main/java/org/web/http/Method.java: |
      package org.web.http;

      public enum Method { GET, POST }
    src/main/java/org/web/text/Strings.java: |
      package org.web.text;

      public class Strings {
          public static String clean(String s) { return s.trim(); }
      }
    src/main/java/org/web/text/Builder.java: |
      package org.web.text;

      public class Builder {}
  imports:
    - [src/main/java/org/web/Client.java, src/main/java/org/web/http/Method.java, runtime]
    - [src/main/java/org/web/Client.java, src/main/java/org/web/text/Strings.java, runtime]
    - [src/main/java/org/web/Client.java, src/main/java/org/web/http/Request.java, runtime]
    - [src/main/java/org/web/http/Request.java, src/main/java/org/web/http/Method.java, runtime]

- id: java-constants-annotations-qualified
  why: Dependencies come only through a constant, an annotation, a qualified name and a second class in a file.
  checked: javac
  files:
    src/main/java/net/game/Board.java: |
      package net.game;

      @Saved
      public class Board {
          public static final int SIDE = 8;
          int turns = net.game.rules.Limits.TURNS;
          Corner corner;
      }
    src/main/java/net/game/Saved.java: |
      package net.game;

      public @interface Saved {}
    src/main/java/net/game/Cell.java: |
      package net.game;

      public class Cell {}

      class Corner extends Cell {}
    src/main/java/net/game/rules/Limits.java: |
      package net.game.rules;

      import net.game.Board;

      public interface Limits {
          int TURNS = 60;
          int CELLS = Board.SIDE * Board.SIDE;
      }
  imports:
    - [src/main/java/net/game/Board.java, src/main/java/net/game/Saved.java, runtime]
    - [src/main/java/net/game/Board.java, src/main/java/net/game/rules/Limits.java, runtime]
    - [src/main/java/net/game/Board.java, src/main/java/net/game/Cell.java, runtime]
    - [src/main/java/net/game/rules/Limits.java, src/main/java/net/game/Board.java, runtime]

- id: java-maven-multi-module
  why: Two Maven modules share a library module, and each declares its own class with the same qualified name.
  checked: javac
  files:
    pom.xml: |
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>com.fleet</groupId><artifactId>parent</artifactId><version>1</version><packaging>pom</packaging>
        <modules><module>common</module><module>web</module><module>batch</module></modules>
      </project>
    common/pom.xml: |
      <project>
        <modelVersion>4.0.0</modelVersion>
        <parent><groupId>com.fleet</groupId><artifactId>parent</artifactId><version>1</version></parent>
        <artifactId>common</artifactId>
      </project>
    common/src/main/java/com/fleet/common/Truck.java: |
      package com.fleet.common;

      public class Truck {}
    web/pom.xml: |
      <project>
        <modelVersion>4.0.0</modelVersion>
        <parent><groupId>com.fleet</groupId><artifactId>parent</artifactId><version>1</version></parent>
        <artifactId>web</artifactId>
        <dependencies>
          <dependency><groupId>com.fleet</groupId><artifactId>common</artifactId><version>1</version></dependency>
        </dependencies>
      </project>
    web/src/main/java/com/fleet/config/Settings.java: |
      package com.fleet.config;

      public class Settings {}
    web/src/main/java/com/fleet/web/Server.java: |
      package com.fleet.web;

      import com.fleet.common.Truck;
      import com.fleet.config.Settings;

      public class Server { Truck truck; Settings settings; }
    web/src/test/java/com/fleet/web/ServerTest.java: |
      package com.fleet.web;

      class ServerTest { Server server = new Server(); }
    batch/pom.xml: |
      <project>
        <modelVersion>4.0.0</modelVersion>
        <parent><groupId>com.fleet</groupId><artifactId>parent</artifactId><version>1</version></parent>
        <artifactId>batch</artifactId>
        <dependencies>
          <dependency><groupId>com.fleet</groupId><artifactId>common</artifactId><version>1</version></dependency>
        </dependencies>
      </project>
    batch/src/main/java/com/fleet/config/Settings.java: |
      package com.fleet.config;

      public class Settings {}
    batch/src/main/java/com/fleet/batch/Job.java: |
      package com.fleet.batch;

      import com.fleet.common.Truck;
      import com.fleet.config.Settings;

      public class Job { Truck truck; Settings settings; }
  imports:
    - [web/src/main/java/com/fleet/web/Server.java, common/src/main/java/com/fleet/common/Truck.java, runtime]
    - [web/src/main/java/com/fleet/web/Server.java, web/src/main/java/com/fleet/config/Settings.java, runtime]
    - [web/src/test/java/com/fleet/web/ServerTest.java, web/src/main/java/com/fleet/web/Server.java, runtime]
    - [batch/src/main/java/com/fleet/batch/Job.java, common/src/main/java/com/fleet/common/Truck.java, runtime]
    - [batch/src/main/java/com/fleet/batch/Job.java, batch/src/main/java/com/fleet/config/Settings.java, runtime]
