"""Cisco IOS, IOS-XE, IOS-XR and NX-OS, and Arista EOS, by their command lines."""
