"""La calculadora: de unas columnas pegadas a la gráfica y la cuenta de `paso_a_paso`."""

from typing import Any

import numpy as np

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.no_lineal.linealizar import linealizar
from minicuadrados.datos.columnas_de_texto import columnas_de
from minicuadrados.datos.conversion import Palabra
from minicuadrados.datos.franjas import SinTabla
from minicuadrados.datos.opciones import Opciones
from minicuadrados.datos.origen import Aviso, Duda, avisar
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.texto import enumerar
from minicuadrados.sitio.navegador.grafica import dispersion
from minicuadrados.sitio.navegador.pegado import en_columnas
from minicuadrados.vista.marcado import a_html
from minicuadrados.vista.pizarra import paso_a_paso

_GRADOS = {"recta": 1, "parabola": 2, "multiple": 1}
_LINEALIZADOS = ("exponencial", "potencia", "saturacion")
_MAX_RENGLONES, _MAX_LETRAS = 5000, 500_000
_SIN_COLUMNAS = (
    "Hacen falta al menos dos columnas de números, una junto a la otra: escribe un punto por "
    "renglón, como «1.5  20», sin fracciones ni palabras."
)


def calcular(
    texto: str, modelo: str, grado: str = "", decimal: str = "", x: str = "", y: str = ""
) -> dict[str, Any]:
    """Recibe el formulario tal cual. Si falla el ajuste, aún da las columnas, para elegir otras."""
    if len(texto) <= _MAX_LETRAS:
        texto = en_columnas(texto.lstrip("\ufeff"))
    if len(texto) > _MAX_LETRAS or texto.count("\n") > _MAX_RENGLONES:
        raise ErrorDeDatos(
            f"Aquí caben {_MAX_RENGLONES} renglones y {_MAX_LETRAS} caracteres. "
            "Para más datos, usa el cuaderno de la lección 11."
        )
    try:
        columnas, leidos = columnas_de(texto, Opciones(decimal=decimal or None))
    except SinTabla:
        raise ErrorDeDatos(_SIN_COLUMNAS) from None
    except Duda as duda:
        raise ErrorDeDatos(_redactar(duda.aviso)) from None
    dudas = {aviso.datos["columna"]: aviso for aviso in leidos if aviso.clase == "ambigua"}
    avisos = [aviso for aviso in leidos if aviso.clase != "ambigua"]
    nombres = [n for n, columna in columnas.items() if n in dudas or not _de_palabras(columna)]
    if len(nombres) < 2:
        raise ErrorDeDatos(_SIN_COLUMNAS)
    x, y = x if x in nombres else nombres[0], y if y in nombres else nombres[-1]
    elegidas = [*([n for n in nombres if n != y] if modelo == "multiple" else [x]), y]
    rotulos = ["x", "y"] if elegidas == nombres == ["columna_0", "columna_1"] else elegidas
    try:
        datos = np.column_stack([_numerica(n, columnas[n], dudas.get(n)) for n in elegidas])
        html = _resolver(_completas(datos, avisos), rotulos, modelo, grado)
        *predictores, respuesta = (f"«{rotulo}»" for rotulo in rotulos)
        mensaje = f"Ajuste de {respuesta} en función de {enumerar(predictores)}."
    except ErrorDeDatos as error:
        html, mensaje = "", _redactar(error.aviso) if isinstance(error, Duda) else str(error)
    mensaje = "\n".join([mensaje, *map(_redactar, avisos)])
    return {"columnas": nombres, "x": x, "y": y, "html": html, "mensaje": mensaje}


def _resolver(datos: Reales, nombres: list[str], modelo: str, grado: str) -> str:
    """La gráfica y la cuenta. La última columna de `datos` es y."""
    if nombres[0] == nombres[-1]:
        raise ErrorDeDatos(f"«{nombres[0]}» no puede ser x y también y. Elige otra columna.")
    x, y = datos[:, 0] if len(nombres) == 2 else datos[:, :-1], datos[:, -1]
    if modelo in _LINEALIZADOS:
        cuenta = paso_a_paso(x, y, modelo=modelo).markdown()
        return dispersion(x, y, linealizar(modelo, x, y), *nombres) + a_html(cuenta)
    k: Any = _GRADOS.get(modelo, int(grado) if grado.isdecimal() else None)
    cuenta, ajuste = paso_a_paso(x, y, k).markdown(), ajustar(x, y, k)
    if x.ndim == 1:
        grafica = dispersion(x, y, ajuste, *nombres)
    else:
        grafica = dispersion(ajuste.ajustados, y, lambda t: t, "Valor ajustado", nombres[-1])
    return grafica + a_html(f"$${ajuste.expresion.escribir('latex')}$$\n\n{cuenta}")


def _de_palabras(columna: Any) -> bool:
    return columna.dtype == object and not any(isinstance(celda, Palabra) for celda in columna)


def _numerica(nombre: str, columna: Any, duda: Aviso | None) -> Reales:
    if duda:
        raise Duda(duda)
    for celda in columna:
        if isinstance(celda, Palabra):
            datos = {"lugar": f"renglón {celda.fila}", "esperado": "un número", "otras": ""}
            raise Duda(avisar("intrusa", columna=nombre, texto=celda[:60], **datos))
    if columna.dtype.kind != "f":
        raise ErrorDeDatos(
            f"«{nombre}» tiene fechas, horas o enteros de demasiadas cifras. Escribe en su lugar "
            "cuánto pasó desde el primer dato, o usa el cuaderno de la lección 11."
        )
    return columna


def _completas(datos: Reales, avisos: list[Aviso]) -> Reales:
    """Las filas sin huecos. Si quita alguna, lo anota en `avisos`."""
    huecos = np.flatnonzero(np.isnan(datos).any(axis=1))
    if n := len(huecos):
        lugares = ", ".join(f"la {i + 1}.ª" for i in huecos[:5]) + "…" * (n > 5)
        cuenta = {"cuantas": n, "total": len(datos), "quedan": len(datos) - n}
        avisos.append(avisar("incompletas" if n > 1 else "incompleta", lugares=lugares, **cuenta))
    return np.delete(datos, huecos, axis=0)


def _redactar(aviso: Aviso) -> str:
    """Con los remedios que ofrece esta página, en vez de los argumentos de `leer`."""

    def remedio(opcion: str, valor: Any) -> str:
        if opcion == "decimal" and valor in (".", ","):
            return f"elige «{'Punto' if valor == '.' else 'Coma'}» en «Signo decimal»"
        if aviso.clase == "dudosa":
            return "bórrala" if opcion == "omitir" else "ponla más arriba"
        return "corrige el texto pegado"

    return aviso.redactar(remedio)
