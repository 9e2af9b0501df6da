"""Windows under Wine and a Raspberry Pi's processor under QEMU, for `try_platforms.py`."""
