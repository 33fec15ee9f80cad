"""`minicuadrados colab`: copias de las lecciones para Google Colab."""

import argparse
import json
import posixpath
from typing import Any

from minicuadrados.cli.opciones import con_salida, nueva


def registrar(ordenes: Any) -> None:
    ayuda = "escribe copias de las lecciones que funcionan solas en Google Colab"
    orden = nueva(ordenes, "colab", ayuda)
    orden.add_argument(
        "direccion",
        metavar="DIRECCION",
        help="tu repositorio público del curso (https://github.com/USUARIO/REPOSITORIO) o un .whl",
    )
    con_salida(orden, "DIR", "colab", "carpeta destino")
    orden.set_defaults(orden=_colab)


def _colab(opciones: argparse.Namespace) -> None:
    from minicuadrados.aula.colab import carpetas_en_github, para_colab
    from minicuadrados.datos.curso import carpeta_del_curso
    from minicuadrados.datos.escritura import guardar

    originales, nombre = carpeta_del_curso() / "notebooks", opciones.salida.resolve().name
    bases = carpetas_en_github(opciones.direccion, nombre)
    copias = {}
    for original in sorted([*originales.glob("*.ipynb"), *originales.glob("tareas/*.ipynb")]):
        relativa = original.relative_to(originales)
        aqui = bases and tuple(posixpath.join(base, *relativa.parts[:-1]) for base in bases)
        cuaderno = json.loads(original.read_bytes())
        copia = para_colab(cuaderno, opciones.direccion, original.parent, aqui)
        copias[opciones.salida / relativa] = json.dumps(copia, ensure_ascii=False, indent=1) + "\n"
    guardar(copias, opciones.sobrescribir)
    print(f"Escribí {len(copias)} cuadernos en «{opciones.salida}».")
    if bases:
        print(f"Sube la carpeta «{nombre}» a la raíz de tu repositorio y comparte este enlace:")
        print(f"{bases[0]}/00_inicio.ipynb")
    else:
        print("Repártelos por Drive o por Moodle: cada uno se sube a Colab y funciona solo.")
