// La página «Tu avance»: lleva las fichas a un archivo, y las trae de uno.
import { anotar, leer, mostrarCuentas, PREFIJO } from "./fichas.js";
import { decir } from "./red.js";

const FORMATO = "minicuadrados-avance-1";
const MAX_BYTES = 5e6;
const formulario = document.getElementById("avance");
const { exportar, elegir, importar } = formulario.elements;

exportar.onclick = () => {
  const claves = Object.keys(localStorage).filter((clave) => clave.startsWith(PREFIJO));
  const fichas = claves.map((clave) => clave.slice(PREFIJO.length)).map((clave) => [clave, leer(clave)]);
  const texto = JSON.stringify({ formato: FORMATO, fichas: Object.fromEntries(fichas) }, null, 1);
  const href = URL.createObjectURL(new Blob([texto], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "avance_minimos_cuadrados.json" }).click();
};

elegir.onclick = () => importar.click();
importar.onchange = async () => {
  const [archivo] = importar.files;
  const datos = archivo.size > MAX_BYTES ? null : await new Response(archivo).json().catch(() => null);
  importar.value = "";
  const fichas = Object.entries(datos?.fichas ?? {});
  const valida = ([, ficha]) => ficha?.fecha && Object.values(ficha).every((v) => typeof v === "string");
  if (datos?.formato !== FORMATO || !fichas.every(valida)) {
    return decir(formulario, "error", "Ese archivo no se exportó desde aquí. No cambió nada.");
  }
  let nuevas = 0;
  for (const [clave, ficha] of fichas) {
    const propia = leer(clave);
    if (ficha.fecha > (propia.fecha ?? "")) nuevas += anotar(formulario, clave, { estado: "", mensaje: "", ...ficha });
    else if (ficha.resuelto) anotar(formulario, clave, { resuelto: ficha.resuelto, fecha: propia.fecha });
  }
  decir(formulario, "correcta", `Respuestas importadas: ${nuevas} de ${fichas.length}.`);
  mostrarCuentas();
};
