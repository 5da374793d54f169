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
