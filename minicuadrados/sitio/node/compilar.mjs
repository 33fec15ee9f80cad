// Cambia por su .pyc cada módulo de bibliotecas/, y los de estandar/ que la página llega a usar.
import { loadPyodide } from "./pyodide.mjs";

const COMPILAR = `
import os, py_compile, sys
from pathlib import Path

sys.dont_write_bytecode = True
os.chdir("/trabajo")
sys.path[:0] = ["/trabajo", "/trabajo/bibliotecas"]
import numpy.ma, numpy.polynomial, numpy.random
from minicuadrados.sitio.navegador import calculadora, ejercicio, practica

ejercicio.responder("1.1", "codigo", "1 / 0", "x", "{}")  # carga lo que se importa al usarlo
practica.proponer("recta", "1")
calculadora.calcular("0 1\\n1 3\\n2 4", "recta")

cargados = {str(getattr(m, "__file__", "")).partition(".zip/")[2] for m in list(sys.modules.values())}
for ruta in [*Path("estandar").rglob("*.py"), *Path("bibliotecas").rglob("*.py")]:
    carpeta, nombre = ruta.as_posix().split("/", 1)
    if carpeta == "bibliotecas" or nombre in cargados:
        modo = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(ruta, f"{ruta}c", nombre, True, invalidation_mode=modo)
        ruta.unlink()
`;
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/trabajo", process.cwd());
try {
  pyodide.runPython(COMPILAR);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
