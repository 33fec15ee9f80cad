"""Lo que ve el alumno: qué quedó anotado y si tiene la forma pedida, nunca si es correcto."""

import html
from collections.abc import Iterable, Mapping
from typing import Any

from minicuadrados.aula.diagnostico import en_breve
from minicuadrados.aula.moldes import Molde, defecto_de_forma
from minicuadrados.aula.registro.anotaciones import Anotacion, Registro
from minicuadrados.aula.respuestas import Respuesta

_ESTILO = "border-left:4px solid {};padding:2px 10px;margin:4px 0;overflow-wrap:anywhere"
_NEUTRO, _ALERTA = "#8a8f98", "#d55e00"
_MAX_CARACTERES = 300
COMILLAS = 'Una letra o un texto van entre comillas, como "a".'
_AL_FALTAR = (
    "Si ya respondiste algo de lo que falta, ejecuta su celda (o todas, si reiniciaste el núcleo) "
    "y repite esta. Comprueba que sea una celda de código, y no de texto (Markdown)."
)
_AL_ENTREGAR = "Guarda el cuaderno (Ctrl + S) antes de descargarlo, y no borres sus salidas."

Renglon = tuple[str, str]  # lo que se dice, y el problema, si lo hay


def recuadro(renglones: Iterable[Renglon], registro: Registro | None = None) -> dict[str, str]:
    """Una salida de Jupyter con esos renglones y, oculto, el registro."""
    textos, bloques = [], []
    for dicho, problema in renglones:
        alerta = f"⚠ {problema}" if problema else ""
        textos.append(f"{dicho} {alerta}".strip())
        partes = [html.escape(dicho), alerta and f"<b>{html.escape(alerta)}</b>"]
        estilo = _ESTILO.format(_ALERTA if problema else _NEUTRO)
        bloques.append(f'<div style="{estilo}">{"<br>".join(filter(None, partes))}</div>')
    oculto = registro.como_atributo() if registro else ""
    cuerpo = f'<div class="tex2jax_ignore mathjax_ignore" {oculto}>{"".join(bloques)}</div>'
    return {"text/plain": "\n".join(textos), "text/html": cuerpo}


def de_una_celda(registro: Registro, preguntas: Mapping[str, Any]) -> dict[str, str]:
    """Lo que anotó una celda."""
    renglones = []
    for nombre, anotacion in registro.anotaciones.items():
        dicho, problema = _describir(nombre, anotacion, preguntas[nombre]["molde"])
        inicio = "Anotado" if anotacion.celda == registro.celda else "Sigue valiendo"
        renglones.append((dicho if anotacion.vacia else f"{inicio}: {dicho}", problema))
    cambiados = {dato: 0 for a in registro.anotaciones.values() for dato in a.cambiados}
    if cambiados:
        aviso = f"Cambiaste los datos del enunciado ({', '.join(cambiados)})."
        renglones.append(
            ("", f"{aviso} Si fue sin querer, ejecuta de nuevo la celda que los trae.")
        )
    return recuadro(renglones, registro)


def de_la_entrega(registro: Registro, preguntas: Mapping[str, Any]) -> dict[str, str]:
    """Todas las respuestas, con las que faltan."""
    renglones = []
    for numero, (nombre, pregunta) in enumerate(preguntas.items(), start=1):
        anotacion = registro.anotaciones.get(nombre, Anotacion([], ""))
        dicho, problema = _describir(nombre, anotacion, pregunta["molde"])
        renglones.append((f"{numero}. {dicho}", problema))
    hechas = sum(not anotacion.vacia for anotacion in registro.anotaciones.values())
    ficha = registro.ficha
    titulo = f"Tarea {ficha.tarea} de «{ficha.alumno}»: {hechas} de {len(preguntas)} respuestas."
    consejos = [_AL_FALTAR] * (hechas < len(preguntas)) + [_AL_ENTREGAR]
    return recuadro([(titulo, ""), *renglones, (" ".join(consejos), "")], registro)


def explicar_error(anotacion: Anotacion, molde: Molde) -> str:
    """Por qué la celda de una respuesta no llegó al final."""
    return (
        f"Su celda dio un error ({anotacion.error}). {COMILLAS * ('formas' not in molde)}".strip()
    )


def _describir(nombre: str, anotacion: Anotacion, molde: Molde) -> Renglon:
    error = explicar_error(anotacion, molde) if anotacion.error else ""
    if anotacion.vacia:
        return f"{nombre}: sin respuesta.", error or "Falta."
    valores = "; ".join(map(_a_la_vista, anotacion.valor))
    dicho = f"{nombre} devuelve {valores}" if anotacion.pruebas else f"{nombre} = {valores}"
    return dicho, " ".join(filter(None, [defecto_de_forma(molde, list(anotacion.valor)), error]))


def _a_la_vista(respuesta: Respuesta) -> str:
    if respuesta.numerica:
        texto = en_breve(respuesta.valor, cifras=8)
    else:
        texto = f'"{respuesta.texto}"' if respuesta.clase == "texto" else "?"
    return texto if len(texto) <= _MAX_CARACTERES else f"{texto[:_MAX_CARACTERES]}…"
