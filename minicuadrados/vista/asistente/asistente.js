// El lado del navegador: copia el estado del núcleo al formulario y le manda lo que hace el usuario.
const MAX_SUBIDA = 200e6, TROZO = 4e6; // Un servidor de Jupyter admite mensajes de 10 MB.
const PAUSA = 600; // Milisegundos sin teclear tras los que se manda un texto.
const PROSA = ["titulo", "autor", "comentarios"];

/** Lo redactado sobrevive al núcleo, pero no a la pestaña: la computadora puede ser compartida. */
function borrador(nuevo) {
  try {
    if (nuevo) sessionStorage.minicuadradosBorrador = JSON.stringify(nuevo);
    return sessionStorage.minicuadradosBorrador;
  } catch {} // Hay navegadores que no dejan guardar nada.
}

function render({ model, el }) {
  el.innerHTML = model.get("formulario");
  el.classList.add("mc-asistente", "tex2jax_ignore", "mathjax_ignore");
  // Las teclas son del formulario: si no, «m» convertiría la celda en texto.
  el.dataset.lmSuppressShortcuts = "true";
  el.addEventListener("keydown", (evento) => evento.stopPropagation());
  const todos = (selector, raiz = el) => [...raiz.querySelectorAll(selector)];
  const [estado] = todos(".estado"), [selector] = todos("[type=file]"), [recuperar] = todos(".borrador");
  recuperar.hidden = !(recuperar.dataset.cambios = borrador() ?? "");
  recuperar.onclick = () => { recuperar.hidden = true; };
  const puestas = []; // El HTML con que llegó cada parte.
  let cambios = {}, cola = Promise.resolve(), enCola = 0, reloj;

  // Solo se cambian las partes que llegan distintas: las demás conservan el foco.
  function mostrar() {
    if (enCola) return; // Lo que hay en pantalla es más nuevo.
    const nuevo = crear("div", { innerHTML: model.get("formulario") }), viejas = todos("[data-parte]");
    nuevo.querySelector(".ajuste").innerHTML = model.get("panel");
    todos("[data-parte]", nuevo).forEach((parte, i) => {
      if (puestas[i] !== parte.outerHTML) viejas[i].replaceWith(parte);
      puestas[i] = parte.outerHTML;
    });
    const valores = { ...model.get("valores"), ...cambios };
    for (const control of todos("[name]")) {
      const valor = valores[control.name];
      if (control.type === "checkbox") control.checked = valor.includes?.(control.value) ?? valor;
      else if (control.value !== valor) control.value = valor;
    }
  }
  for (const rasgo of ["formulario", "panel", "valores"]) model.on(`change:${rasgo}`, mostrar);
  mostrar();

  const preguntar = (mensaje, trozos) => new Promise((resolver, rechazar) => {
    const turno = Math.random(); // El mismo asistente puede estar a la vista en dos lugares.
    model.on("msg:custom", function contestar({ turno: suyo, fallo, nombre }, adjuntos) {
      if (suyo !== turno) return;
      model.off("msg:custom", contestar);
      if (fallo) rechazar(Error(fallo));
      else resolver(nombre && { nombre, datos: adjuntos[0] });
    });
    model.send({ ...mensaje, turno }, undefined, trozos);
  });

  // Un mensaje a la vez: el orden de los cambios y las órdenes es el del usuario.
  function encolar(tarea) {
    clearTimeout(reloj);
    if (!enCola++) estado.innerHTML = "";
    el.ariaBusy = "true";
    cola = cola.then(async () => {
      const pendientes = cambios;
      cambios = {};
      if (Object.keys(pendientes).length) await preguntar({ orden: "elegir", cambios: pendientes });
      await tarea?.();
    }).catch((error) => {
      estado.innerHTML = '<p role="alert"></p>';
      estado.firstChild.textContent = error.message;
    }).then(() => {
      if (!--enCola) el.ariaBusy = "false";
      mostrar();
    });
  }

  function anotar({ target: control }) {
    if (!control.name) return;
    const antes = model.get("valores")[control.name];
    let valor = control.type === "checkbox" ? control.checked : control.value;
    if (Array.isArray(antes)) {
      const casillas = todos(`[name=${control.name}]`);
      const enOtraPagina = antes.filter((v) => !casillas.some((c) => c.value === v));
      valor = [...enOtraPagina, ...casillas.filter((c) => c.checked).map((c) => c.value)];
    }
    cambios[control.name] = valor;
    if (PROSA.includes(control.name)) borrador(Object.fromEntries(PROSA.map((n) => [n, todos(`[name=${n}]`)[0].value])));
    clearTimeout(reloj);
    if (control.type === "textarea") reloj = setTimeout(encolar, PAUSA);
  }
  el.addEventListener("input", anotar);
  el.addEventListener("change", (evento) => {
    anotar(evento);
    const [archivo] = evento.target.files ?? [];
    encolar(archivo && (() => subir(archivo)));
  });

  async function subir(archivo) {
    const { name: nombre, size: total } = archivo;
    selector.value = ""; // Para poder subir otra vez el mismo, ya corregido.
    if (total > MAX_SUBIDA) {
      throw Error(`«${nombre}» pasa de ${MAX_SUBIDA / 1e6} MB y no se subió. Guarda solo lo que necesites.`);
    }
    for (let desde = 0; desde === 0 || desde < total; desde += TROZO) {
      const trozo = await archivo.slice(desde, desde + TROZO).arrayBuffer().catch(() => {
        throw Error(`No se pudo abrir «${nombre}». Ciérralo en otros programas y súbelo otra vez.`);
      });
      await preguntar({ orden: "subir", nombre, desde, total }, [trozo]);
    }
  }

  el.addEventListener("click", (evento) => {
    const { orden, cambios: remedio } = evento.target.dataset;
    if (!orden && !remedio) return;
    evento.preventDefault();
    if (orden === "escoger") return selector.click();
    Object.assign(cambios, JSON.parse(remedio ?? "{}"));
    encolar(orden && (async () => {
      const archivo = await preguntar({ orden });
      if (archivo) (orden === "imprimir" ? imprimir : descargar)(archivo, el);
    }));
  });
}

const crear = (etiqueta, propiedades) => Object.assign(document.createElement(etiqueta), propiedades);

function descargar({ nombre, datos }) {
  const href = URL.createObjectURL(new Blob([datos], { type: "application/octet-stream" }));
  crear("a", { href, download: nombre }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function imprimir({ datos }, el) {
  el.querySelector("iframe")?.remove();
  const marco = crear("iframe", { srcdoc: new TextDecoder().decode(datos), tabIndex: -1, ariaHidden: "true" });
  marco.onload = () => marco.contentWindow.print();
  el.append(marco);
}

export default { render };
