// Las fórmulas, tanto al construir el sitio como en el navegador, y las cajas demasiado anchas para la pantalla.
const MENOR_ESCALA = 0.78;
const CAJAS = "pre, .aparte, .ancha, table, .salida";

/** Las ecuaciones de un renglón se componen sueltas, si se puede: en un teléfono se parte entre ellas. */
export function componer(katex, tex, aparte) {
  function juntar(partes, throwOnError) {
    const html = partes.map((parte) => katex.renderToString(parte, { displayMode: aparte, strict: "ignore", throwOnError }));
    return `<span class="formula${aparte ? " aparte" : ""}${partes.length > 1 ? " varias" : ""}">${html.join("")}</span>`;
  }
  let error;
  for (const partes of [aparte && !tex.includes("\\tag") ? tex.split("\\qquad") : [tex], [tex]]) {
    try {
      return { html: juntar(partes, true) };
    } catch ({ message }) {
      error = message;
    }
  }
  return { html: juntar([tex], false), error };
}

/** Pone en `caja` un HTML escrito por el paquete, con sus fórmulas compuestas. */
export function poner(caja, html) {
  caja.innerHTML = html;
  for (const hueco of caja.querySelectorAll(".tex")) {
    hueco.outerHTML = componer(window.katex, hueco.textContent, hueco.matches(".aparte")).html;
  }
  nombrarColumnas(caja);
  revisarAnchos(caja);
}

/** Para quien oye una tabla: un encabezado vacío no lo es, y uno que es solo una fórmula se deletrea. */
export function nombrarColumnas(zona) {
  for (const encabezado of zona.querySelectorAll("th")) {
    const formula = encabezado.querySelector(".formula");
    if (!encabezado.innerHTML.trim()) encabezado.replaceWith(document.createElement("td"));
    if (formula?.textContent !== encabezado.textContent) continue;
    const textContent = formula.querySelector("annotation")?.textContent.replace(/[\\{}_ ]+/g, " ");
    formula.before(Object.assign(document.createElement("span"), { className: "solo-voz", textContent }));
    formula.ariaHidden = true;
  }
}

/** Una fórmula que no cabe se encoge un poco o se parte; lo que aún sobra se desplaza en su caja. */
export function revisarAnchos(zona) {
  const todas = (selector) => [...zona.querySelectorAll(selector)];
  const cabe = (caja) => caja.clientWidth / caja.scrollWidth;
  for (const caja of todas(".ancha, .partida, .apilada")) caja.classList.remove("ancha", "partida", "apilada");
  for (const formula of todas("[style^='--escala']")) formula.removeAttribute("style");
  for (const tabla of todas("table.frases").filter((t) => cabe(t) < 1)) tabla.classList.add("apilada");

  const limite = document.querySelector("main").getBoundingClientRect().right;
  const sobresale = (f) => f.getBoundingClientRect().right > limite && !f.closest("table, .resumen");
  const anchas = todas(".formula:not(.aparte)").filter(sobresale);
  const largas = todas(".aparte, .salida > pre").filter((formula) => cabe(formula) < 1);
  for (const formula of largas.filter((f) => cabe(f) < MENOR_ESCALA)) formula.classList.add("partida");
  for (const [formula, escala] of largas.map((f) => [f, cabe(f)]).filter(([, e]) => e < 1)) {
    formula.style.setProperty("--escala", 0.98 * Math.max(escala, MENOR_ESCALA));
  }
  for (const formula of anchas) formula.classList.add("ancha");

  for (const [caja, entera] of todas(CAJAS).map((c) => [c, !(cabe(c) < 1)])) {
    if (entera && caja !== document.activeElement) caja.removeAttribute("tabindex");
    else caja.tabIndex = 0; // Para desplazarla con el teclado.
  }
}

/** Componer y medir toda la lección cuesta: se hace por secciones, cuando el navegador está libre. */
export function vigilarAnchos(principal) {
  const pendiente = () => principal.querySelector(":scope > section > section:not(.compuesta)");
  const libre = () => new Promise((seguir) => window.requestIdleCallback?.(seguir, { timeout: 500 }) ?? setTimeout(seguir));
  let turno = 0, ancho;
  async function recorrer() {
    const mio = ++turno;
    principal.classList.remove("medida");
    while (pendiente() && mio === turno) await libre().then(() => pendiente()?.classList.add("compuesta"));
    await document.fonts.ready.then(libre);
    if (mio !== turno) return;
    revisarAnchos(principal);
    principal.classList.add("medida");
  }
  for (const caja of principal.querySelectorAll(CAJAS)) caja.tabIndex = 0; // Mientras no se sabe.
  new ResizeObserver(([{ contentRect }]) => ancho !== (ancho = contentRect.width) && recorrer()).observe(principal);
  document.fonts.addEventListener("loadingdone", recorrer);
  principal.addEventListener("toggle", ({ target }) => revisarAnchos(target), true);
}
