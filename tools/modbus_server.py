"""Units 1 and 5 of a pymodbus server. It prints its port, and then what has been written for each line of input."""
import asyncio
import json
import logging
import sys

from pymodbus import FramerType
from pymodbus.client import ModbusTcpClient as Client
from pymodbus.datastore import ModbusDeviceContext, ModbusServerContext, ModbusSparseDataBlock
from pymodbus.server import ModbusTcpServer

TYPES = Client.DATATYPE
WIDE = {
    "UINT32": 4_000_000_001,
    "INT32": -123_456_789,
    "FLOAT32": -1234.56787109375,
    "UINT64": 2**53 - 123_456_789,
    "INT64": -1_234_567_890_123,
    "FLOAT64": 3.141592653589793,
}


def in_all_orders():
    """From address 100, four registers to a value: each type as ABCD, CDAB, BADC and DCBA."""
    words = []
    for name, value in WIDE.items():
        for swaps_bytes in (False, True):
            for word_order in ("big", "little"):
                own = Client.convert_to_registers(value, TYPES[name], word_order)
                words += [(w >> 8 | w << 8) & 0xFFFF if swaps_bytes else w for w in own] + [0] * (4 - len(own))
    return words


def block(runs):
    """A device context adds 1 to each address."""
    return ModbusSparseDataBlock({address + 1: values for address, values in runs.items()})


async def main():
    logging.disable(logging.CRITICAL)
    first = ModbusDeviceContext(
        hr=block({0: [2301, 65536 - 125, 0b1010_0100], 6: [7], 10: [0] * 7, 100: in_all_orders()}),
        ir=block({0: Client.convert_to_registers(49.5, TYPES.FLOAT32, "little")}),
        co=block({0: [True] + [False] * 8 + [True]}),
        di=block({3: [True]}),
    )
    context = ModbusServerContext({1: first, 5: ModbusDeviceContext(hr=block({1: [555]}))}, single=False)
    framer = FramerType.RTU if sys.argv[1] == "rtu" else FramerType.SOCKET
    server = ModbusTcpServer(context, framer=framer, address=("127.0.0.1", 0), ignore_missing_devices=True)
    await server.serve_forever(background=True)
    print(server.transport.sockets[0].getsockname()[1], flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        written = {
            "i16": Client.convert_from_registers(first.getValues(3, 10, 1), TYPES.INT16),
            "f32": Client.convert_from_registers(first.getValues(3, 11, 2), TYPES.FLOAT32, "little"),
            "u64": str(Client.convert_from_registers(first.getValues(3, 13, 4), TYPES.UINT64)),
            "coil": bool(first.getValues(1, 1, 1)[0]),
        }
        print(json.dumps(written), flush=True)


asyncio.run(main())
