"""Boots the firmware, and plays scenes at its pins. Prints the pulses, last status and watchdog after each.

A scene is its milliseconds; a frame's values, to send every 100 ms; the kill pin; and the RC receiver's pulses.
"""

import json
import sys

import micropython
import pico

from searoom_firmware import frames


class Time:
    """It begins just before the ticks wrap round."""

    def __init__(self, scenes):
        self._us, self._edge_us, self._world = (2**30 - 150) * 1000, 0, self._play(scenes)

    def ticks_ms(self):
        return self._us // 1000 % 2**30

    def ticks_us(self):
        return self._edge_us

    def ticks_diff(self, later, sooner):
        return (later - sooner + 2**29) % 2**30 - 2**29

    def sleep_ms(self, ms):
        for _ in range(ms):
            self._us += 1000
            next(self._world)

    def _pulse(self, pin, width_us):
        for pin.driven, self._edge_us in ((1, 2**30 - 500), (0, width_us - 500)):
            micropython.heap_lock()  # as in a hard interrupt
            pin.handler(pin)
            micropython.heap_unlock()

    def _play(self, scenes):
        number = hungriest_ms = 0
        for ms, frame, kill_pin, rc_us in scenes:
            pico.pins[10].driven = kill_pin
            for at in range(ms):
                if frame and at % 100 == 0:
                    number += 1
                    pico.received.append(frames.pack(frames.HELM, number, *frame))
                for pin, width_us in zip((6, 7, 8), rc_us if rc_us and at % 20 == 0 else ()):
                    self._pulse(pico.pins[pin], width_us)
                for watchdog in pico.watchdogs:
                    watchdog.hungry_ms += 1
                    hungriest_ms = max(hungriest_ms, watchdog.hungry_ms)
                yield
            status = frames.Unpacker(frames.STATUS, 5).feed(b"".join(pico.sent))[-1]
            print(json.dumps([pico.servos[2], pico.servos[3], status, hungriest_ms]))
        raise MemoryError  # any fault of the firmware's own


sys.modules["machine"], sys.modules["time"] = pico, Time(json.loads(sys.argv[1]))
try:
    __import__("main")
finally:
    print(json.dumps([pico.servos.get(2), pico.servos.get(3), None, [dog.timeout_ms for dog in pico.watchdogs]]))
