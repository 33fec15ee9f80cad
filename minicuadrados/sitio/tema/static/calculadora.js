// Manda al paquete los datos pegados y muestra lo que él dibuja y escribe.
import { anotar, leer, reponer } from "./fichas.js";
import { poner } from "./formulas.js";
import { alEnviar, decir, python } from "./red.js";

const formulario = document.getElementById("calculadora");
const resultado = document.getElementById("resultado");
const { modelo, grado, x, y } = formulario.elements;
const pedido = () => Object.fromEntries(new FormData(formulario));

function mostrarCampos() {
  grado.parentElement.hidden = modelo.value !== "polinomio";
  x.parentElement.hidden = !x.length || modelo.value === "multiple";
  y.parentElement.hidden = !y.length;
}

function ofrecer(columnas, elegidas) {
  for (const menu of [x, y]) {
    menu.replaceChildren(...columnas.map((nombre) => new Option(nombre, nombre)));
    menu.value = elegidas[menu.name];
  }
  mostrarCampos();
}

formulario.oninput = ({ target }) => {
  if (target.name === "texto") ofrecer([], {});
  mostrarCampos();
  resultado.replaceChildren(); // Ya no corresponde a lo que dice el formulario.
  decir(formulario);
  anotar(formulario, "calculadora", pedido());
};

alEnviar(formulario, async () => {
  const enviado = pedido();
  const respuesta = await python("calculadora:calcular", enviado);
  if (JSON.stringify(enviado) !== JSON.stringify(pedido())) return;
  ofrecer(respuesta.columnas, respuesta);
  poner(resultado, respuesta.html);
  decir(formulario, respuesta.html ? "vacia" : "error", respuesta.mensaje);
  formulario.elements.calcular.scrollIntoView({ block: "center" }); // Que asome el resultado.
});

reponer(formulario, leer("calculadora"));
mostrarCampos();
