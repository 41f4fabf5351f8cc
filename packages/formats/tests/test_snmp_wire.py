import pytest

from netops_formats import snmp_wire as wire

# GET sysUpTime.0 with the community "public", laid out as RFC 3416 has it.
GET = bytes.fromhex(
    "3026 020101 04067075626c6963 a019 020107 020100 020100 300e 300c 06082b06010201010300 0500"
)


def test_a_message_is_packed_as_the_standard_says():
    message = wire.SnmpMessage(
        wire.V2C, b"public", wire.GET, 7, 0, 0, [(wire.pack_oid("1.3.6.1.2.1.1.3.0"), wire.NULL, b"")]
    )
    assert (wire.encode(message), wire.decode(GET)) == (GET, message)
    assert wire.pack_oid("1.3.41112.4294967295.128") == bytes.fromhex("2b 82c118 8fffffff7f 8100")
    assert [wire.pack_integer(each).hex() for each in (0, 127, 128, -128, -129)] == [
        "00",
        "7f",
        "0080",
        "80",
        "ff7f",
    ]
    for size in range(len(GET)):
        with pytest.raises(ValueError, match="SNMP message"):
            wire.decode(GET[:size])
