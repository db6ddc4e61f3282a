"""The Pico's pins, clock and watchdog, round the box's logic. Only MicroPython runs this."""

import json
import os
import time

from machine import ADC, PWM, UART, WDT, Pin

from searoom_firmware.box import Box
from searoom_firmware.frames import AUTO, MANUAL
from searoom_firmware.settings import LEAST_US, MOST_US, settings_from

TX_PIN, RX_PIN, OUTPUT_PINS, RC_PINS, KILL_PIN, BATTERY_PIN = 0, 1, (2, 3), (6, 7, 8), 10, 26
SETTINGS_FILE = "helmbox.json"
LOOP_MS, STATUS_MS, RC_LOST_MS, WATCHDOG_MS = 5, 100, 100, 200
SERVO_HZ = 50


class Channel:
    """One servo output of an RC receiver."""

    def __init__(self, pin: int) -> None:
        self.width_us, self._pulses, self._counted, self._silent_ms = 0, 0, 0, RC_LOST_MS
        self._rose_us = time.ticks_us()
        Pin(pin, Pin.IN, Pin.PULL_DOWN).irq(self._edge, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def is_live(self, dt_ms: int) -> bool:
        pulses = self._pulses
        self._silent_ms = 0 if pulses != self._counted else min(self._silent_ms + dt_ms, RC_LOST_MS)
        self._counted = pulses
        return self._silent_ms < RC_LOST_MS

    def _edge(self, pin: Pin) -> None:
        """An interrupt, so it must not allocate."""
        if pin.value():
            self._rose_us = time.ticks_us()
            return
        width_us = time.ticks_diff(time.ticks_us(), self._rose_us)
        if LEAST_US <= width_us <= MOST_US:
            self.width_us, self._pulses = width_us, (self._pulses + 1) & 0xFF


class Board:
    def __init__(self, settings: dict[str, float]) -> None:
        self._box, self._full_scale_mv = Box(settings), 1000 * settings["battery_full_scale_v"]
        widths_us = self._box.outputs.pulses_us()
        self._servos = [PWM(Pin(OUTPUT_PINS[at]), freq=SERVO_HZ, duty_ns=1000 * widths_us[at]) for at in (0, 1)]
        self._kill = Pin(KILL_PIN, Pin.IN, Pin.PULL_UP)  # the loop holds it low, so a broken wire kills
        self._channels, self._battery = [Channel(pin) for pin in RC_PINS], ADC(Pin(BATTERY_PIN))
        self._uart = UART(0, int(settings["baud"]), tx=Pin(TX_PIN), rx=Pin(RX_PIN), timeout=0)
        self._watchdog: WDT | None = None
        self._unreported_ms = 0

    def run(self) -> None:
        last_ms = time.ticks_ms()
        try:
            while True:
                time.sleep_ms(LOOP_MS)
                now_ms = time.ticks_ms()
                self._tick(time.ticks_diff(now_ms, last_ms))
                last_ms = now_ms
        finally:
            self._box.outputs.cut()
            self._drive()

    def _tick(self, dt_ms: int) -> None:
        box, (steering, throttle, switch) = self._box, self._channels
        box.hear(self._uart.read(self._uart.any()) or b"")
        has_rc = sum(channel.is_live(dt_ms) for channel in self._channels) == len(self._channels)
        rc_us = (steering.width_us, throttle.width_us, switch.width_us) if has_rc else None
        box.tick(dt_ms, bool(self._kill.value()), rc_us)
        # It cannot be stopped again, so it waits until there is something to guard: a box on a desk can be flashed.
        if self._watchdog is None and box.state in (AUTO, MANUAL):
            self._watchdog = WDT(timeout=WATCHDOG_MS)
        self._drive()
        if self._watchdog is not None:
            self._watchdog.feed()
        self._unreported_ms += dt_ms
        if self._unreported_ms >= STATUS_MS:
            self._unreported_ms = 0
            self._uart.write(box.status(round(self._battery.read_u16() / 65535 * self._full_scale_mv)))

    def _drive(self) -> None:
        for at, width_us in enumerate(self._box.outputs.pulses_us()):
            self._servos[at].duty_ns(1000 * width_us)


def main() -> None:
    """With bad settings it sends no pulses at all, and says why on the USB console."""
    given: dict[str, float] = {}
    if SETTINGS_FILE in os.listdir():
        with open(SETTINGS_FILE, "rb") as file:
            given = json.loads(file.read().replace(b"\xef\xbb\xbf", b""))  # Notepad's byte order mark
    Board(settings_from(given)).run()
