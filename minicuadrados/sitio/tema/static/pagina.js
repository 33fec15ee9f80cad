// Lo que tiene toda página: el tema, el menú y lo que haya que conectar en ella.
import { conectarDeslizador } from "./deslizador.js";
import { conectarEjercicio } from "./ejercicio.js";
import { mostrarCuentas } from "./fichas.js";
import { nombrarColumnas, vigilarAnchos } from "./formulas.js";

const raiz = document.documentElement;
const cada = (selector, accion) => document.querySelectorAll(selector).forEach(accion);

cada(".deslizador", conectarDeslizador);
cada("form.ejercicio", conectarEjercicio);
cada(".abre-cuaderno", (boton) => {
  boton.onclick = () => document.querySelector("[data-cuaderno]").click();
});
cada("#search-results", (resultados) => {
  // Un resultado sin sección lleva a donde aparece la primera palabra buscada.
  const palabra = new URLSearchParams(location.search).get("q")?.match(/[\p{L}\p{N}]{3,}/u);
  resultados.onclick = ({ target }) => palabra && (target.hash ||= `:~:text=${encodeURIComponent(palabra[0])}`);
});
mostrarCuentas();
nombrarColumnas(document);

const tema = document.getElementById("tema");
const esOscuro = () => raiz.dataset.tema === "oscuro";
tema.ariaPressed = esOscuro();
tema.onclick = () => {
  raiz.dataset.tema = esOscuro() ? "claro" : "oscuro";
  tema.ariaPressed = esOscuro();
  localStorage.setItem("minicuadrados:tema", raiz.dataset.tema);
};

const menu = document.getElementById("menu");
const centrar = () => {
  const actual = menu.querySelector("li.current");
  if (actual) menu.scrollTop = actual.offsetTop - menu.clientHeight / 4;
};
menu.addEventListener("toggle", centrar);
menu.addEventListener("click", ({ target }) => target.closest("a") && menu.togglePopover(false));

vigilarAnchos(document.querySelector("main"));
requestAnimationFrame(centrar);
