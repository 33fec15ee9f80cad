// Lo que el alumno escribe se guarda en su navegador: una ficha de textos por ejercicio.
import { decir } from "./red.js";

export const PREFIJO = `minicuadrados:${new URL(".", location).pathname}:`; // Cada curso, lo suyo.
const SIN_ESPACIO = "Este navegador no deja guardar tus respuestas: se perderán al cerrar la página.";

export function leer(clave) {
  try {
    return JSON.parse(localStorage.getItem(PREFIJO + clave)) ?? {};
  } catch {
    return {};
  }
}

/** Añade `cambios` a la ficha; si no se puede, lo dice en el formulario. */
export function anotar(formulario, clave, cambios) {
  try {
    const ficha = { ...leer(clave), fecha: new Date().toISOString(), ...cambios };
    localStorage.setItem(PREFIJO + clave, JSON.stringify(ficha));
    return true;
  } catch {
    const nota = formulario.querySelector(".sin-espacio") ?? formulario.appendChild(document.createElement("p"));
    Object.assign(nota, { className: "nota sin-espacio", role: "alert", textContent: SIN_ESPACIO });
    return false;
  }
}

/** Vuelve a llenar los campos del formulario con lo guardado, y repite su veredicto. */
export function reponer(formulario, ficha) {
  for (const { name } of formulario.querySelectorAll("input, textarea, select")) {
    if (name in ficha) formulario.elements[name].value = ficha[name];
  }
  decir(formulario, ficha.estado, ficha.mensaje);
}

export function mostrarCuentas() {
  for (const cuenta of document.querySelectorAll("[data-ejercicios]")) {
    const todos = cuenta.dataset.ejercicios.split(" ");
    const resueltos = todos.filter((ejercicio) => leer(ejercicio).resuelto).length;
    cuenta.textContent = `${resueltos} de ${todos.length} ejercicios`;
    cuenta.style.setProperty("--parte", `${(100 * resueltos) / todos.length}%`);
  }
}
