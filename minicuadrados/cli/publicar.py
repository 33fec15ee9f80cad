"""La orden `publicar`."""

import argparse
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from minicuadrados.cli.opciones import con_salida, ruta
from minicuadrados.errores import ErrorDeDatos

_EXTRA_WEB = ("sphinx", "bs4", "pip", "platformdirs", "playwright", "pypdf")


def registrar(ordenes: Any) -> None:
    ayuda = "construye la edición web del curso, con sus PDF"
    orden = ordenes.add_parser("publicar", help=ayuda, description=f"{ayuda.capitalize()}.")
    con_salida(orden, "DIR", "web")
    orden.add_argument(
        "--url", help="la dirección pública del sitio, de donde Colab instalará el paquete"
    )
    orden.add_argument(
        "--curso",
        type=ruta,
        metavar="CARPETA",
        help="la que contiene notebooks/; por omisión, la actual, o el curso original",
    )
    orden.add_argument("--sin-pdf", action="store_true", help="no hace los PDF")
    orden.add_argument(
        "--sobrescribir", action="store_true", help="reemplaza archivos ajenos del mismo nombre"
    )
    orden.set_defaults(orden=publicar)


def publicar(opciones: argparse.Namespace) -> None:
    if faltan := [modulo for modulo in _EXTRA_WEB if not find_spec(modulo)]:
        raise ErrorDeDatos(
            f"Para publicar falta el extra «web» ({', '.join(faltan)}). "
            'Instálalo desde la carpeta del repositorio: pip install ".[web]"'
        )
    from minicuadrados.sitio.construir import construir

    curso = (opciones.curso or _curso_a_mano()).resolve()
    print(f"Curso: {curso}")
    construir(curso, opciones.salida, opciones.url, not opciones.sin_pdf, opciones.sobrescribir)
    print(
        f"El sitio está en {opciones.salida}. Para verlo, abre http://localhost:8000 después de:\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{opciones.salida}"'
    )


def _curso_a_mano() -> Path:
    from minicuadrados.datos.curso import carpeta_del_curso

    actual = Path.cwd()
    if actual.name == "notebooks":
        return actual.parent
    return actual if (actual / "notebooks").is_dir() else carpeta_del_curso()
