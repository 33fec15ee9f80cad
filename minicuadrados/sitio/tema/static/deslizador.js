// Un deslizador sin núcleo: cada posición de los controles tiene ya su imagen y su texto.
import { traer } from "./red.js";

const angosta = matchMedia("(max-width: 600px)");
const comoJson = async (url) => (await fetch(url)).json();
const comoImagen = (src) =>
  new Promise((resolver, onerror) => {
    const imagen = Object.assign(new Image(), { decoding: "sync", onload: () => resolver(imagen), onerror, src });
  });

export function conectarDeslizador(figura) {
  const carpeta = figura.dataset.cuadros;
  const mandos = [...figura.querySelectorAll("input")];
  const etiquetas = mandos.map((mando) => JSON.parse(mando.dataset.etiquetas));
  const [marco, lectura, { alt }] = ["picture", ".lectura", "img"].map((s) => figura.querySelector(s));
  let turno = 0, mostrado = 0, pausa;

  const posiciones = () => mandos.map((mando) => mando.valueAsNumber);
  const numero = (lugar) => lugar.reduce((n, p, i) => n * etiquetas[i].length + p, 0);
  const textos = () => traer(`${carpeta}textos.json`, comoJson);
  const imagen = (lugar) => traer(`${carpeta}${angosta.matches ? "angosto" : "ancho"}${numero(lugar)}.webp`, comoImagen);

  /** Pide todo lo que se alcanza moviendo un solo control. */
  function adelantar() {
    const vecinas = etiquetas.flatMap((lista, i) => lista.map((_, p) => imagen(posiciones().with(i, p))));
    Promise.allSettled([textos(), ...vecinas]);
  }

  async function mostrar() {
    const lugar = posiciones(), mio = ++turno;
    mandos.forEach((mando, i) => (mando.ariaValueText = mando.nextElementSibling.textContent = etiquetas[i][lugar[i]]));
    clearTimeout(pausa);
    pausa = setTimeout(adelantar, 150);
    try {
      const [nueva, todos] = await Promise.all([imagen(lugar), textos()]);
      if (mio < mostrado) return; // Ya llegó un cuadro más nuevo.
      mostrado = mio;
      marco.replaceChildren(Object.assign(nueva, { alt }));
      lectura.innerHTML = todos[numero(lugar)];
    } catch {
      if (mio === turno) lectura.textContent = "No se pudo cargar esta posición: la imagen es de otra. Revisa la conexión.";
    }
  }

  function cerca(cambios) {
    if (figura.classList.toggle("cerca", cambios.at(-1).isIntersecting)) adelantar();
    figura.closest("main").classList.toggle("con-deslizador", !!document.querySelector(".deslizador.cerca"));
  }

  figura.addEventListener("input", mostrar);
  angosta.addEventListener("change", () => turno && mostrar());
  new IntersectionObserver(cerca, { rootMargin: "600px" }).observe(figura);
  // Alguien pudo mover un control antes de que llegara este guion.
  if (mandos.some((mando) => mando.value !== mando.defaultValue)) mostrar();
}
