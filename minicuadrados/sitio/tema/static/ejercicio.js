// Conecta el formulario de un ejercicio con el juez, con sus ayudas y con lo guardado.
import { anotar, leer, reponer } from "./fichas.js";
import { poner, revisarAnchos } from "./formulas.js";
import { alEnviar, decir, python, traer } from "./red.js";

export function conectarEjercicio(formulario) {
  const { ejercicio, respuesta } = formulario.dataset;
  const { codigo, valor, opcion, ejecutar } = formulario.elements;
  const cuenta = formulario.querySelector("details");
  const ficha = leer(ejercicio);
  reponer(formulario, ficha);
  if (cuenta && "codigo" in ficha) cuenta.open = true;
  if (codigo) codigo.onkeydown = editar;

  // «Comprobar» juzga lo último que se tocó: la casilla o, si está a la vista, el código.
  let tocado = valor?.value ? valor : codigo;
  for (const campo of [valor, codigo]) campo?.addEventListener("focus", () => (tocado = campo));
  ejecutar?.addEventListener("click", () => {
    tocado = codigo;
    formulario.requestSubmit();
  });

  conectarJuez(formulario, ejercicio, async () => {
    const campo = cuenta?.open ? tocado : (valor ?? codigo);
    const clase = opcion ? "opcion" : campo.name, texto = (opcion ?? campo).value;
    const nombres = await traer(`lecciones/${encodeURIComponent(document.documentElement.dataset.pagina)}/nombres.json`);
    return python("ejercicio:responder", { ejercicio, clase, texto, respuesta, nombres });
  });
  conectarAyudas(formulario, async (caja) => {
    const ayudas = await traer(`ayudas/${ejercicio}.html`);
    if (!caja.firstChild) poner(caja, ayudas);
  });
}

/** Guarda lo que se escribe y, al enviarlo, muestra y guarda el veredicto de `juzgar`. */
export function conectarJuez(formulario, clave, juzgar) {
  const salida = formulario.querySelector(":scope > .salida");
  let ediciones = 0;
  formulario.oninput = ({ target }) => {
    ediciones++;
    anotar(formulario, clave, { [target.name]: target.value, estado: "", mensaje: "" });
    if (formulario.querySelector(".veredicto").dataset.estado !== "espera") decir(formulario);
  };
  alEnviar(formulario, async () => {
    const antes = ediciones;
    const { estado, mensaje, salida: impreso } = await juzgar();
    if (ediciones !== antes) return decir(formulario, "vacia", "Cambiaste la respuesta: compruébala de nuevo.");
    decir(formulario, estado, mensaje);
    salida.firstChild.textContent = impreso;
    salida.hidden = !impreso;
    revisarAnchos(formulario);
    anotar(formulario, clave, { estado, mensaje, ...(estado === "correcta" && { resuelto: "sí" }) });
  });
}

/** Tras `cargar`, la caja de ayudas tiene una pista por hijo, y el último es la solución. */
export function conectarAyudas(formulario, cargar) {
  const { pista, solucion } = formulario.elements;
  const caja = formulario.querySelector(".ayudas");
  const fallar = (error) => decir(formulario, "error", error.message);
  const alPulsar = (accion) => () => cargar(caja).then(accion).then(() => revisarAnchos(caja), fallar);
  const siguiente = () => caja.querySelector(":scope > :not(.vista, :last-child)");
  solucion.onclick = alPulsar(() => (solucion.ariaExpanded = caja.lastElementChild.classList.toggle("vista")));
  if (!pista) return;
  pista.onclick = alPulsar(() => {
    siguiente()?.classList.add("vista");
    pista.textContent = siguiente() ? "Otra pista" : "No hay más pistas";
  });
}

/** Intro conserva la sangría, que en un teléfono cuesta escribir; Ctrl + Intro comprueba. */
function editar(evento) {
  if (evento.key !== "Enter" || evento.isComposing) return;
  evento.preventDefault();
  const campo = evento.target;
  if (evento.ctrlKey || evento.metaKey) return campo.form.requestSubmit();
  const linea = campo.value.slice(0, campo.selectionStart).split("\n").at(-1);
  // Es la única forma de insertar texto que después se puede deshacer.
  document.execCommand("insertText", false, `\n${linea.match(/^ */)[0]}${/:\s*$/.test(linea) ? "    " : ""}`);
}
