// Un problema es su tema y su semilla: con los dos, el paquete lo vuelve a armar.
import { anotar, leer, reponer } from "./fichas.js";
import { conectarAyudas, conectarJuez } from "./ejercicio.js";
import { poner } from "./formulas.js";
import { alEnviar, decir, python } from "./red.js";

const temas = document.getElementById("temas");
const problema = document.getElementById("problema");
const enunciado = problema.querySelector(".enunciado");
const casillas = problema.querySelector(".casillas");
const campos = () => [...casillas.querySelectorAll("input")];
let actual;

function casilla(nombre, i) {
  const copia = problema.querySelector("template").content.cloneNode(true);
  copia.querySelector("span").textContent = nombre;
  copia.querySelector("input").name = `valor${i}`;
  return copia;
}

async function plantear({ tema, semilla, ...guardado }) {
  const planteado = await python("practica:proponer", { tema, semilla });
  problema.hidden = false;
  poner(enunciado, planteado.enunciado);
  poner(problema.querySelector(".ayudas"), planteado.ayudas);
  actual = { tema, semilla };
  casillas.replaceChildren(...planteado.nombres.map(casilla));
  const vacias = Object.fromEntries(campos().map(({ name }) => [name, ""]));
  const ficha = { ...vacias, estado: "", mensaje: "", ...guardado, ...actual };
  anotar(problema, "practica", ficha);
  reponer(problema, ficha);
  decir(temas);
  problema.querySelector("legend small").textContent = `(${planteado.criterio})`;
  problema.elements.pista.textContent = "Pista";
  problema.elements.solucion.ariaExpanded = false;
  enunciado.focus();
}

const pendiente = leer("practica");
const nuevo = () => ({ tema: temas.elements.tema.value, semilla: String(Math.floor(Math.random() * 1e6)) });
alEnviar(temas, (boton) => plantear(boton ? nuevo() : pendiente));
conectarJuez(problema, "practica", () => python("practica:corregir", { ...actual, textos: campos().map(({ value }) => value) }));
conectarAyudas(problema, async () => {});

// El enlace de una lección elige el tema; el problema a medias sigue ahí hasta que se pida otro.
const tema = new URLSearchParams(location.search).get("tema") ?? pendiente.tema;
if (tema) temas.elements.tema.value = tema;
if (pendiente.semilla) temas.requestSubmit();
