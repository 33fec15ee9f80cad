// Lo que la página pide y tarda en llegar: archivos del sitio, y cuentas al hilo de Python.
const MARCAS = { correcta: "✓ ", tropiezo: "✗ ", incorrecta: "✗ " };
const traidos = new Map();
const pendientes = []; // El hilo responde en el orden en que se le pregunta.
let obrero, listo;

async function comoTexto(url) {
  const respuesta = await fetch(url);
  if (!respuesta.ok) throw new Error(respuesta.statusText);
  return respuesta.text();
}

/** Cada archivo se pide una sola vez, salvo que falle. */
export function traer(url, cargar = comoTexto) {
  function fallar() {
    traidos.delete(url);
    throw new Error("No se pudo cargar una parte de la página. Revisa la conexión y repite.");
  }
  if (!traidos.has(url)) traidos.set(url, cargar(url).catch(fallar));
  return traidos.get(url);
}

function detener(motivo) {
  obrero?.terminate();
  obrero = listo = undefined;
  for (const { fallar } of pendientes.splice(0)) fallar(new Error(motivo));
}

function crearObrero() {
  obrero = new Worker(`_static/obrero.js?v=${document.documentElement.dataset.python}`, { type: "module" });
  obrero.onerror = () => detener("No se pudo cargar Python. Revisa la conexión y repite.");
  obrero.onmessage = ({ data }) => {
    if (data.fallo) return detener(`Python no pudo seguir (${data.fallo}). Revisa la conexión y repite.`);
    listo = true;
    const { resolver, fallar } = pendientes.shift();
    if (data.error) fallar(new Error(data.error));
    else resolver(data);
  };
}

/** Llama a una función de `minicuadrados.sitio.navegador`. Python se carga al primer uso. */
export function python(accion, datos) {
  if (!obrero) crearObrero();
  obrero.postMessage({ accion, datos });
  return new Promise((resolver, fallar) => pendientes.push({ resolver, fallar }));
}

export function decir(formulario, estado = "", mensaje = "") {
  const caja = formulario.querySelector(".veredicto");
  caja.dataset.estado = estado;
  caja.textContent = (MARCAS[estado] ?? "") + mensaje;
}

/** Al enviar el formulario hace `tarea`, con «Detener» a la vista, y deja en él cualquier error. */
export function alEnviar(formulario, tarea) {
  const boton = formulario.elements.detener;
  boton.onclick = () => detener("Detenido. Si no terminaba, busca un ciclo sin salida.");
  formulario.onsubmit = async (evento) => {
    evento.preventDefault();
    if (!boton.hidden) return;
    boton.hidden = false;
    decir(formulario, "espera", listo ? "Calculando…" : "Cargando Python; la primera vez tarda un poco…");
    await tarea(evento.submitter).catch((error) => decir(formulario, "error", error.message));
    if (document.activeElement === boton) boton.previousElementSibling.focus();
    boton.hidden = true;
  };
}
