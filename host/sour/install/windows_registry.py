"""Reads and writes the default value of a key under HKEY_CURRENT_USER."""

import sys

if sys.platform == "win32":
    import winreg

    def read_key(key: str) -> str | None:
        try:
            return winreg.QueryValue(winreg.HKEY_CURRENT_USER, key)
        except FileNotFoundError:
            return None

    def write_key(key: str, value: str) -> None:
        winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, value)

    def delete_key(key: str) -> None:
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)

else:
    # A home that was copied from Windows may still list keys. None of them exists here.

    def read_key(key: str) -> str | None:
        return None

    def write_key(key: str, value: str) -> None:
        raise OSError("Only Windows has a registry.")

    def delete_key(key: str) -> None:
        raise OSError("Only Windows has a registry.")
