// Deja una página lista para el PDF. `url` es la dirección pública del sitio, si se conoce.
async (url) => {
  const todos = (selector) => [...document.querySelectorAll(selector)];

  // En papel nada se pliega: las respuestas van al final, para no leerlas antes de tiempo.
  const respuestas = todos("main details:not(.codigo, .ejercicio details, details details)");
  const final = Object.assign(document.createElement("section"), { innerHTML: "<h2>Respuestas</h2>" });
  respuestas.forEach((respuesta, i) => {
    const llamada = `Respuesta ${i + 1}`;
    const nota = Object.assign(document.createElement("p"), { className: "llamada" });
    nota.textContent = `${llamada}, al final de la lección.`;
    respuesta.replaceWith(nota);
    respuesta.querySelector("summary")?.replaceChildren(llamada);
    respuesta.open = true;
    final.append(respuesta);
  });
  if (respuestas.length) document.querySelector("main section").append(final);

  // Ningún enlace puede apuntar a la carpeta temporal donde se imprime.
  for (const enlace of todos('a[href]:not([href^="#"])').filter((a) => a.protocol === "file:")) {
    if (url && !enlace.closest("figure")) enlace.href = new URL(enlace.getAttribute("href"), url);
    else enlace.removeAttribute("href");
  }

  for (const imagen of document.images) imagen.loading = "eager";
  await Promise.allSettled([...document.images].map((imagen) => imagen.decode()));
  document.body.style.width = "170mm";
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  for (const caja of todos("main :is(.aparte, table, .salida pre)")) {
    const escala = caja.clientWidth / caja.scrollWidth; // Lo que no cabe se encoge.
    if (escala < 1) caja.style.zoom = 0.99 * escala;
  }
};
