"""Stands in for the Pico's `machine` module under MicroPython's Unix port."""

pins, servos, watchdogs = {}, {}, []
received, sent = [], []


class Pin:
    IN, PULL_UP, PULL_DOWN, IRQ_RISING, IRQ_FALLING = 0, 1, 2, 4, 8

    def __init__(self, number, mode=None, pull=None):
        self.number, self.driven, self._pulled_up = number, None, pull == Pin.PULL_UP
        pins[number] = self

    def value(self):
        return int(self._pulled_up) if self.driven is None else self.driven

    def irq(self, handler, trigger, hard):
        self.handler = handler


class PWM:
    def __init__(self, pin, freq, duty_ns):
        self._pin = pin.number
        self.duty_ns(duty_ns)

    def duty_ns(self, duty_ns):
        servos[self._pin] = duty_ns // 1000


class ADC:
    def __init__(self, pin):
        pass

    def read_u16(self):
        return 32768


class UART:
    def __init__(self, number, baud, tx, rx, timeout):
        self.write = sent.append

    def any(self):
        return sum(map(len, received))

    def read(self, count):
        return received.pop(0) if count else None


class WDT:
    def __init__(self, timeout):
        self.timeout_ms, self.hungry_ms = timeout, 0
        watchdogs.append(self)

    def feed(self):
        self.hungry_ms = 0
