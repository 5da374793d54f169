# Import resolution in C and C++.
# `imports` is the complete edge set, confirmed with the toolchain named in `checked`.

- id: c-same-named-headers
  why: Two folders each have a util.h; a quoted include finds the one beside the including file.
  checked: gcc -M
  files:
    audio/util.h: |
      #pragma once
      int gain(void);
    audio/mixer.h: |
      #pragma once
      #include "util.h"
    audio/mixer.c: |
      #include "mixer.h"
    video/util.h: |
      #pragma once
      int width(void);
    video/player.c: |
      #include "util.h"
      #include "../audio/mixer.h"
  imports:
    - [audio/mixer.h, audio/util.h, runtime]
    - [audio/mixer.c, audio/mixer.h, runtime]
    - [video/player.c, video/util.h, runtime]
    - [video/player.c, audio/mixer.h, runtime]

- id: c-compile-commands-include-dirs
  why: compile_commands.json gives each source its own include folders, which decide between two board.h files.
  checked: gcc -M
  files:
    compile_commands.json: |
      [
        { "directory": ".", "file": "src/lamp.c", "command": "cc -Iboards/small -I common -c src/lamp.c" },
        { "directory": ".", "file": "src/motor.c", "arguments": ["cc", "-I", "boards/large", "-Iboards/small", "-isystem", "common", "-c", "src/motor.c"] }
      ]
    boards/small/board.h: |
      #define PINS 8
    boards/large/board.h: |
      #define PINS 64
    common/hal/gpio.h: |
      void gpio_set(int pin);
    src/lamp.c: |
      #include "board.h"
      #include "hal/gpio.h"
    src/motor.c: |
      #include <board.h>
      #include <hal/gpio.h>
  imports:
    - [src/lamp.c, boards/small/board.h, runtime]
    - [src/lamp.c, common/hal/gpio.h, runtime]
    - [src/motor.c, boards/large/board.h, runtime]
    - [src/motor.c, common/hal/gpio.h, runtime]

- id: cpp-cmake-public-headers
  why: A CMake library keeps its headers under include/name and includes them with angle brackets or quotes.
  checked: g++ -M
  files:
    CMakeLists.txt: |
      cmake_minimum_required(VERSION 3.16)
      project(geom CXX)
      add_library(geom src/shape.cpp)
      target_include_directories(geom PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
      add_executable(demo apps/demo.cpp)
      target_link_libraries(demo geom)
    include/geom/point.hpp: |
      #pragma once
      struct Point { int x, y; };
    include/geom/shape.hpp: |
      #pragma once
      #include <vector>
      #include <geom/point.hpp>
      struct Shape { std::vector<Point> points; };
    src/detail/area.hpp: |
      #pragma once
      #include "geom/point.hpp"
    src/shape.cpp: |
      #include "geom/shape.hpp"
      #include "detail/area.hpp"
    apps/demo.cpp: |
      #include <geom/shape.hpp>
      int main() { return Shape{}.points.size(); }
  imports:
    - [include/geom/shape.hpp, include/geom/point.hpp, runtime]
    - [src/detail/area.hpp, include/geom/point.hpp, runtime]
    - [src/shape.cpp, include/geom/shape.hpp, runtime]
    - [src/shape.cpp, src/detail/area.hpp, runtime]
    - [apps/demo.cpp, include/geom/shape.hpp, runtime]

- id: cpp-guarded-cycle-and-forward-declaration
  why: Two guarded headers include each other; a forward declaration gives no edge, and an include sits in extern "C".
  checked: g++ -M
  files:
    src/node.h: |
      #ifndef NODE_H
      #define NODE_H
      #include "tree.h"
      class Tree;
      class Node { Tree *owner; };
      #endif
    src/tree.h: |
      #ifndef TREE_H
      #define TREE_H
      #include "node.h"
      class Node;
      class Walker;
      class Tree { Node *root; Walker *walker; };
      #include "tree.inl"
      #endif
    src/tree.inl: |
      inline int tree_version() { return 1; }
    src/walker.h: |
      #pragma once
      #include "tree.h"
      class Walker { Tree tree; };
    src/hash.h: |
      unsigned hash(const char *text);
    src/tree.cc: |
      #include "tree.h"
      #include "walker.h"
      extern "C" {
      #include "hash.h"
      }
      const char *sample = R"(
      #include "node.h"
      )";
  imports:
    - [src/node.h, src/tree.h, runtime]
    - [src/tree.h, src/node.h, runtime]
    - [src/tree.h, src/tree.inl, runtime]
    - [src/walker.h, src/tree.h, runtime]
    - [src/tree.cc, src/tree.h, runtime]
    - [src/tree.cc, src/walker.h, runtime]
    - [src/tree.cc, src/hash.h, runtime]

- id: c-include-order-and-strangers
  why: Build files decide between namesakes; a system or generated header is no stranger's file.
  files:
    app/Makefile: |
      BOARD = ../boards/large
      CFLAGS = -I$(BOARD) -I../boards/small
    app/config.h.in: ""
    app/main.c: |
      #include "board.h"
      #include "config.h"
      #include <stdint.h>
      #include <sys/queue.h>
      #include "hal/gpio.h"
      // #include "../boards/small/board.h"
      #if 0
      #include "../boards/small/board.h"
      #endif
    lamp/meson.build: "inc = include_directories('../boards/small')\n"
    lamp/lamp.h: |
      #import <board.h>
      @interface Lamp : NSObject
      - (void)light;
      @end
    other/lost.c: "#include \"board.h\"\n"
    boards/small/board.h: ""
    boards/large/board.h: ""
    vendor/config.h: ""
    vendor/include/stdint.h: ""
    vendor/sys/queue.h: ""
    vendor/hal/gpio.h: ""
  imports:
    - [app/main.c, boards/large/board.h, runtime]
    - [app/main.c, vendor/hal/gpio.h, runtime]
    - [lamp/lamp.h, boards/small/board.h, runtime]
