"""Cada capa del paquete solo importa de las de abajo, y lo ligero sigue siendo ligero."""

import ast
import re
import subprocess
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions

import pytest

import minicuadrados
from tests.repositorio import RAIZ

# De abajo arriba, con las bibliotecas que cada capa añade a las de las anteriores.
CAPAS = {
    "errores": "",
    "formato": "numpy",
    "ajuste": "scipy",
    "metodos": "",
    "clasicas": "",
    "datos": "pandas chardet python_calamine",
    "vista": "matplotlib mpl_toolkits PIL ipywidgets IPython jinja2 markupsafe "
    "anywidget traitlets latex2mathml docx markdown_it",
    "aula": "nbformat nbclient jupyter_client psutil ipykernel openpyxl",
    "contenido": "",
    "sitio": "bs4 sphinx docutils markdown_it pygments platformdirs playwright pypdf",
    "cli": "jupyterlab jupyter_core",
}
PAQUETE = RAIZ / "minicuadrados"
MODULOS = [
    ruta.relative_to(PAQUETE).as_posix()
    for ruta in sorted(PAQUETE.rglob("*.py"))
    if ruta.parent != PAQUETE or not ruta.name.startswith("__")
]


def importados(modulo):
    """Las capas y bibliotecas que un módulo importa en cualquier parte, salvo la estándar."""
    nombres = set()
    for nodo in ast.walk(ast.parse((PAQUETE / modulo).read_bytes())):
        if isinstance(nodo, ast.Import):
            nombres |= {alias.name for alias in nodo.names}
        elif isinstance(nodo, ast.ImportFrom):
            assert nodo.level == 0, f"{modulo}: usa importaciones absolutas"
            nombres |= {f"{nodo.module}.{alias.name}" for alias in nodo.names}
    raices = {nombre.removeprefix("minicuadrados.").split(".")[0] for nombre in nombres}
    return raices - sys.stdlib_module_names


def cargados(codigo):
    """Los módulos que ese código carga en un Python recién abierto."""
    guion = f"import sys; antes = set(sys.modules); {codigo}; print(*set(sys.modules) - antes)"
    return set(subprocess.check_output([sys.executable, "-c", guion], text=True).split())


@pytest.mark.parametrize("modulo", MODULOS)
def test_solo_importa_hacia_abajo(modulo):
    capas = list(CAPAS)[: list(CAPAS).index(re.split(r"[/.]", modulo)[0]) + 1]
    permitidos = {*capas, *(biblioteca for capa in capas for biblioteca in CAPAS[capa].split())}
    assert importados(modulo) <= permitidos


def definidos(modulo):
    """Los nombres públicos que un módulo define en su primer nivel."""
    nombres = set()
    for nodo in ast.parse((PAQUETE / modulo).read_bytes()).body:
        if isinstance(nodo, ast.FunctionDef | ast.ClassDef):
            nombres.add(nodo.name)
        elif isinstance(nodo, ast.Assign | ast.AnnAssign):
            for destino in getattr(nodo, "targets", None) or [nodo.target]:
                nombres |= {n.id for n in ast.walk(destino) if isinstance(n, ast.Name)}
    return {nombre for nombre in nombres if not nombre.startswith("_")}


def test_cada_nombre_significa_una_sola_cosa():
    veces = Counter(n for m in MODULOS if not m.startswith("contenido/") for n in definidos(m))
    del veces["registrar"]  # Así se declara cada orden en `cli/`.
    assert veces["MatC"] == 1 and [nombre for nombre, n in veces.items() if n > 1] == []


def test_toda_biblioteca_importada_esta_declarada():
    proyecto = tomllib.loads((RAIZ / "pyproject.toml").read_text("utf-8"))["project"]
    lineas = sum(proyecto.get("optional-dependencies", {}).values(), proyecto["dependencies"])
    declaradas = {re.split(r"[<>=;\[ ]", linea)[0].lower() for linea in lineas}
    paquetes = packages_distributions()
    for biblioteca in set().union(*map(importados, MODULOS)) - {*CAPAS, "minicuadrados"}:
        nombres = {nombre.lower().replace("_", "-") for nombre in paquetes[biblioteca]}
        assert nombres & declaradas, f"falta {biblioteca} en pyproject.toml"


def test_las_funciones_basicas_no_cargan_nada_mas_pesado_que_numpy():
    uso = "from minicuadrados import MatC, Ruffini, escPol, ajustar; ajustar([0, 1, 2], [1, 2, 4])"
    raices = {modulo.split(".")[0] for modulo in cargados(uso) - cargados("import numpy")}
    assert raices - sys.stdlib_module_names <= {"minicuadrados", "lazy_loader", "numpy"}


def test_la_orden_arranca_sin_cargar_numpy_ni_jupyter():
    assert not cargados("import minicuadrados.cli") & {"numpy", "jupyterlab", "nbformat"}


@pytest.mark.parametrize("nombre", minicuadrados.__all__)
def test_cada_nombre_publico_existe_y_tiene_ayuda(nombre):
    objeto = getattr(minicuadrados, nombre)
    assert callable(objeto) and objeto.__doc__
