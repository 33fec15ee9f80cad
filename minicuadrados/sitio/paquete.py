"""El paquete instalado, empacado como rueda para Colab y con Pyodide para el navegador."""

import base64
import hashlib
from importlib import metadata
from pathlib import Path

from minicuadrados.datos.curso import carpeta_del_curso
from minicuadrados.sitio import arboles
from minicuadrados.sitio.arboles import Arbol, a_zip, dentro_de, leer_carpeta, rama
from minicuadrados.sitio.terceros import de_npm, de_pip, en_node

# Van juntos: cada serie de Pyodide admite una sola versión de Python y una sola plataforma.
_PYODIDE = "pyodide@314"
_PLATAFORMA = "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"
_SIN_PUBLICAR = ("_curso/", "contenido/tareas/")  # El código de una tarea da sus claves.
_PURAS = ("lazy-loader", "markdown-it-py", "mdurl")  # solo Python: valen las de aquí
_SIN_USO = ("/tests/", "numpy/f2py/", "numpy/_pyinstaller/", "/_examples/", "_tests.cpython")


def instalado(*sin: str) -> Arbol:
    """El paquete y los datos del curso, menos las rutas que empiecen por `sin`."""
    todo = leer_carpeta(Path(__file__).resolve().parents[1])
    codigo = {n: c for n, c in todo.items() if not n.startswith(_SIN_PUBLICAR + sin)}
    datos = dentro_de("_curso/data/", leer_carpeta(carpeta_del_curso() / "data"))
    return dentro_de("minicuadrados/", codigo | datos)


def rueda(curso: Arbol) -> tuple[str, bytes]:
    """Su nombre y su contenido, con esos archivos como su curso."""
    distribucion = metadata.distribution("minicuadrados")
    nombre = f"minicuadrados-{distribucion.version}"
    archivos = instalado() | dentro_de("minicuadrados/_curso/", curso)
    for ficha in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
        archivos[f"{nombre}.dist-info/{ficha}"] = (distribucion.read_text(ficha) or "").encode()
    registro = f"{nombre}.dist-info/RECORD"
    lineas = [f'"{n}",sha256={_resumen(c)},{len(c)}\n' for n, c in archivos.items()]
    archivos[registro] = "".join([*lineas, f"{registro},,\n"]).encode()
    return f"{nombre}-py3-none-any.whl", a_zip(archivos)


def _resumen(contenido: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(contenido).digest()).rstrip(b"=").decode()


def para_el_navegador() -> Arbol:
    """Pyodide, NumPy y la parte del paquete que corre ahí."""
    puras = {
        archivo.as_posix(): archivo.read_binary()
        for nombre in _PURAS
        for archivo in metadata.files(nombre) or ()
        if archivo.parts[0] != ".."
    }
    bibliotecas = {
        nombre: contenido
        for nombre, contenido in (de_pip("numpy", *_PLATAFORMA) | puras).items()
        if (nombre.endswith((".py", ".so", "METADATA")) or "LICENSE" in nombre)
        and not any(parte in nombre for parte in _SIN_USO)
    }
    curso = instalado("aula/calificacion/", "aula/examen", "cli/", "sitio/tema/")
    return _compilar(de_npm(_PYODIDE), bibliotecas, curso)


@arboles.en_cache
def _compilar(pyodide: Arbol, bibliotecas: Arbol, curso: Arbol) -> Arbol:
    """Compilar NumPy y la biblioteca estándar en cada visita sería casi toda la espera."""
    carpetas = dentro_de("estandar/", arboles.de_zip(pyodide["python_stdlib.zip"]))
    carpetas |= dentro_de("bibliotecas/", bibliotecas)
    compilado = en_node("compilar.mjs", pyodide | curso | carpetas)
    return {  # Hay servidores que no saben que un .mjs es JavaScript.
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "pyodide-package.json": pyodide["package.json"],  # su licencia y dónde está su código
        "pyodide-lock.json": pyodide["pyodide-lock.json"],
        "python_stdlib.zip": a_zip(rama(compilado, "estandar/")),
        "bibliotecas.zip": a_zip(rama(compilado, "bibliotecas/")),
        "curso.zip": a_zip(curso),
    }
