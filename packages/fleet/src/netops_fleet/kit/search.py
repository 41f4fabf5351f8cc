"""Finding the devices that an argument or a ticket means."""

from collections.abc import Collection, Iterable

from netops_fleet.kit.errors import FleetError
from netops_text.names import find_addresses, hinted_in, meant_in, named_in, normal_mac, words
from netops_text.plain import suggest
from netops_types.facts import Device


def device_called(wanted: str, devices: Collection[Device]) -> Device:
    """By name, MAC, address or serial. Never a guess, since a write may follow."""
    found = [device for device in devices if device.name == wanted]
    if not found:
        spellings = {wanted.strip().casefold(), *(normal for _, normal in find_addresses(wanted))}
        found = [device for device in devices if spellings & {device.name.casefold(), *_ids(device)}]
    if len(found) > 1:
        raise FleetError(f"'{wanted}' could be {' or '.join(device.name for device in found[:5])}. Name one.")
    if not found:
        raise FleetError(
            f"There is no device '{wanted}'. {suggest(wanted, (device.name for device in devices))}"
        )
    return found[0]


def devices_called(wanted: Iterable[str] | None, devices: Collection[Device]) -> list[Device]:
    """With none named, all of them."""
    found = {id(device): device for name in wanted or () if (device := device_called(name, devices))}
    return list(found.values() or devices)


def devices_in_text(text: str, devices: Collection[Device], site_names: Iterable[str]) -> list[Device]:
    """The devices that the text names; if there are none, those at which it hints."""
    site_words = {word for name in named_in(text, site_names) for word in words(name)}
    labels = {device.name: _label(device) for device in devices}
    said = {normal for _, normal in find_addresses(text)} | set(text.casefold().split())
    # "The switch", or the site's own name, need not mean the device that happens to be called that.
    named = {label for label in meant_in(text, labels.values()) if not set(words(label)) <= site_words}
    exact = [device for device in devices if labels[device.name] in named or said & _ids(device)]
    if exact:
        return [device.model_copy(update={"match": "exact"}) for device in exact]
    hinted = set(hinted_in(text, set(labels.values()), ignore=site_words))
    return [
        device.model_copy(update={"match": "partial"}) for device in devices if labels[device.name] in hinted
    ]


def unique_name(label: str, mac: str, is_shared: bool) -> str:
    """Records refer to each other by name, so namesakes carry their MAC."""
    return f"{label} ({mac})" if is_shared else label


def _label(device: Device) -> str:
    return device.name.removesuffix(f" ({device.mac})")


def _ids(device: Device) -> set[str]:
    return {id.casefold() for id in (device.mac and normal_mac(device.mac), device.ip, device.serial) if id}
