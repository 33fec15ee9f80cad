// El hilo de Python: carga Pyodide, NumPy y el paquete a la vez, y atiende las peticiones.
import crearModulo from "../python/pyodide.asm.js";
import { loadPyodide } from "../python/pyodide.js";

const carpeta = new URL("../python/", import.meta.url).href;

async function descargar(nombre) {
  const respuesta = await fetch(carpeta + nombre + location.search);
  if (!respuesta.ok) throw new Error(`falta ${nombre}`);
  return respuesta.arrayBuffer();
}

async function arrancar() {
  const [pyodide, ...paquetes] = await Promise.all([
    loadPyodide({ indexURL: carpeta, packageBaseUrl: carpeta, createPyodideModule: crearModulo }),
    descargar("bibliotecas.zip"),
    descargar("curso.zip"),
  ]);
  for (const paquete of paquetes) pyodide.unpackArchive(paquete, "zip");
  pyodide.runPython("import sys; sys.dont_write_bytecode = True");
  return pyodide.pyimport("minicuadrados.sitio.navegador").atender;
}

const atender = arrancar();

onmessage = async ({ data: { accion, datos } }) => {
  try {
    postMessage(JSON.parse((await atender)(accion, JSON.stringify(datos))));
  } catch (error) {
    postMessage({ fallo: String(error.message).trim().split("\n").at(-1) });
  }
};
