"""Los mensajes propios de argparse, que solo vienen en inglés, se traducen en `idioma/`."""

import gettext
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

IDIOMA = Path(__file__).with_name("idioma")


@contextmanager
def argparse_en_espanol() -> Iterator[None]:
    """Dentro del bloque, gettext usa ese catálogo, sea cual sea el idioma del equipo."""
    dominio, idioma = gettext.textdomain(), os.environ.get("LANGUAGE", "")
    gettext.bindtextdomain(gettext.textdomain("argparse"), IDIOMA)
    os.environ["LANGUAGE"] = "es"
    try:
        yield
    finally:
        gettext.textdomain(dominio)
        os.environ["LANGUAGE"] = idioma  # Vacía vale lo mismo que sin definir.
