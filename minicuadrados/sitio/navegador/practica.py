"""Los problemas de `practicar`, para la página de práctica."""

from typing import Any

from minicuadrados.aula.problemas import practicar
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.navegador.ejercicio import ayudas_de, con_punto, dictaminar
from minicuadrados.vista.marcado import a_html


def proponer(tema: str, semilla: str) -> dict[str, Any]:
    problema = practicar(tema, int(semilla))
    return {
        "enunciado": a_html(problema.enunciado),
        "nombres": problema.nombres,
        "criterio": problema.criterio,
        "ayudas": ayudas_de(problema),
    }


def corregir(tema: str, semilla: str, textos: list[str]) -> dict[str, str]:
    """`textos` trae lo escrito en la casilla de cada incógnita."""
    problema = practicar(tema, int(semilla))
    textos = [con_punto(texto) for texto in textos]
    for nombre, texto in zip(problema.nombres, textos, strict=True):
        if not texto.strip() or "," in texto:
            raise ErrorDeDatos(f"En {nombre}, escribe un número; si lleva decimales, con punto.")
    return dictaminar(problema, "valor", f"[{', '.join(textos)}]", "", {})
