"""Qué decirle a quien dio unos números equivocados que la pregunta no tenía previstos."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.aula.cotejo import Cotejo, cifras_de, es_redondeo
from minicuadrados.aula.moldes import lugares
from minicuadrados.aula.relaciones import relacion
from minicuadrados.formato.numeros import Valor
from minicuadrados.formato.texto import enumerar

Diagnostico = tuple[str, str]  # la clase de error ("" si no se reconoce) y su mensaje
_NO_ES = "No es el valor esperado"
_OTRO_ORDEN = "Los valores son los correctos, pero están en otro orden."
_MAX_NOMBRADOS = 5


def diagnosticar(
    cotejos: Sequence[Cotejo], criterio: str, nombres: Sequence[str], exacta: bool
) -> Diagnostico:
    """Lo que tienen en común los casos fallidos, todos de la forma correcta."""
    ordenes = {_desorden(cotejo, nombres) for cotejo in cotejos}
    if all(ordenes):
        return "orden", ordenes.pop() if len(ordenes) == 1 else _OTRO_ORDEN
    suyos = np.concatenate([c.suyos[~c.aciertos] for c in cotejos])
    buenos = np.concatenate([c.buenos[~c.aciertos] for c in cotejos])
    primero, cuales = cotejos[0], ""
    if bien := primero.aciertos.sum():
        cuenta = f"Hay {bien} de {len(primero.buenos)} valores bien"
        cuales = f"{cuenta}; revisa {enumerar(_errados(primero, nombres))}."
    if not exacta and es_redondeo(suyos, buenos):
        ceros = " Los ceros iniciales no cuentan." if np.any(np.abs(buenos) < 0.1) else ""
        frase = f"Coincide solo en las primeras cifras: mira si redondeaste ({criterio})."
        return "cifras", f"{frase}{ceros * ('cifras' in criterio)} {cuales}".strip()
    # Entre enteros pequeños, casi cualquier relación es una casualidad.
    if (not exacta or len(suyos) > 1) and (frase := relacion(suyos, buenos)):
        parcial = any(np.any(c.aciertos & (c.buenos != 0) & (c.buenos != 1)) for c in cotejos)
        sujeto = f"{cuales} Ahí, tu resultado" if parcial and cuales else "Tu resultado"
        return "relacion", f"{sujeto} {frase}"
    corta = not exacta and len(cotejos) == 1 and len(suyos) <= _MAX_NOMBRADOS
    if corta and (sueltas := _una_por_una(suyos, buenos, _errados(primero, nombres))):
        return "relacion", f"{cuales or 'No coincide ningún valor.'} {sueltas}"
    return ("entradas", cuales) if cuales else _a_ojo(suyos, buenos, exacta)


def _errados(c: Cotejo, nombres: Sequence[str]) -> list[str]:
    """Cómo se llaman los primeros valores equivocados, y cuántos más hay."""
    fallos, formas = np.flatnonzero(~c.aciertos), c.modelo.formas
    if not nombres and len(formas) == 1 and len(formas[0]) == 1:
        nombres = [f"el {i + 1}.º" for i in range(len(c.buenos))]
    nombres = nombres or [f"({lugar})" for lugar in lugares(formas, "lugar")]
    resto = len(fallos) - _MAX_NOMBRADOS
    return [nombres[i] for i in fallos[:_MAX_NOMBRADOS]] + [f"{resto} más"] * (resto > 0)


def _una_por_una(suyos: Reales, buenos: Reales, nombres: Iterable[str]) -> str:
    """Cada valor equivocado de una lista corta puede tener su propia causa."""
    return " ".join(
        f"En {nombre}, tu resultado {frase}"
        for nombre, suyo, bueno in zip(nombres, suyos[:, None], buenos[:, None], strict=True)
        # Con tantas parejas que probar, un número de una o dos cifras encaja por casualidad.
        if cifras_de(suyo) > 2 and (frase := relacion(suyo, bueno))
    )


def _desorden(c: Cotejo, nombres: Sequence[str]) -> str:
    # En una lista de ceros y unos, tener los mismos valores no dice nada.
    repetidos = len(set(c.buenos)) < min(3, len(c.buenos)) or set(c.buenos) <= {0, 1}
    if repetidos or not c.iguales(np.sort(c.suyos), np.argsort(c.buenos)).all():
        return ""
    if _traspuesta(c):
        return "La matriz está traspuesta: cambia filas por columnas."
    pedido = f" Se piden así: {', '.join(nombres)}." if nombres else ""
    if c.iguales(c.suyos[::-1]).all():
        return "Los valores son los correctos, pero están en orden inverso." + pedido
    if np.sum(~c.aciertos) == 2:
        return f"Están intercambiados {enumerar(_errados(c, nombres))}."
    return _OTRO_ORDEN + pedido


def _traspuesta(c: Cotejo) -> bool:
    forma, *otras = c.dada.formas
    return len(forma) == 2 and not otras and bool(c.iguales(c.dada.valor.T.ravel()).all())


def _a_ojo(suyos: Reales, buenos: Reales, exacta: bool) -> Diagnostico:
    """Sin causa reconocible, queda decir hacia dónde y por cuánto se desvía."""
    razones = suyos / buenos
    if np.isinf(suyos).any():
        return "infinito", "El resultado es infinito: busca una división entre cero."
    if exacta and not np.array_equal(suyos, np.round(suyos)):
        return "entero", "Se espera un resultado entero, y el tuyo tiene decimales."
    if exacta and len(suyos) == 1 and abs(suyos[0] - buenos[0]) == 1 and abs(buenos[0]) > 3:
        return "uno", "Fallas por uno: revisa dónde empiezas a contar y si incluyes el último."
    if not exacta and np.all(np.abs(razones - 1) < 0.02):
        return "", (
            f"{_NO_ES}, aunque queda cerca (a menos del 2 %). Un método parecido da un número "
            "parecido: revisa cada término de la fórmula y los valores que pusiste en ella."
        )
    if len(suyos) > 1:
        return "", f"{_NO_ES}: no coincide ninguno de los números."
    if razones[0] < 0 and np.isfinite(razones[0]):
        return "", f"{_NO_ES}, que es {'positivo' if buenos[0] > 0 else 'negativo'}."
    return "", f"{_NO_ES}: el tuyo es {'mayor' if suyos[0] > buenos[0] else 'menor'}."


def pista_de_forma(c: Cotejo) -> str:
    """Cuando la forma no es la pedida: si los valores buenos están ahí, o una parte de ellos."""
    suyos, n, m = c.suyos, len(c.suyos), len(c.buenos)
    formas = c.dada.formas + c.modelo.formas
    if not n or len(formas) > 2 or formas[0] == formas[1]:
        return ""
    if n == m and _traspuesta(c):
        return " Está traspuesta: cambia filas por columnas."
    if n == m:
        return " Los valores están bien; solo cambia la forma." if c.iguales(suyos).all() else ""
    if m == 1 and c.iguales(suyos.sum(keepdims=True)).all():
        return " Su suma sí es el valor esperado."
    for trozo, lado in ((slice(min(n, m)), "final"), (slice(-min(n, m), None), "principio")):
        if max(map(len, formas)) == 1 and c.iguales(suyos[trozo], trozo).all():
            return f" Lo que {'sobra' if n > m else 'falta'} está al {lado}; lo demás coincide."
    return ""


def contraejemplo(argumentos: tuple[Any, ...], c: Cotejo, cifras: int) -> str:
    """Lo que dio una función con esos argumentos, y lo que debía dar."""
    dio = f"dio {en_breve(c.dada.valor, cifras)} y " if c.dada.numerica else ""
    debia = en_breve(c.modelo.valor, cifras)
    return f"Con los argumentos {en_breve(argumentos)} {dio}debía dar {debia}."


def en_breve(valor: Any, cifras: int = 6) -> str:
    """Un argumento o un resultado, en una línea.

    >>> en_breve((np.arange(20) / 3, 2))
    '([0, 0.333333, 0.666667, 1, 1.33333, …, 6.33333], 2)'
    """
    if callable(valor):
        return str(getattr(valor, "__name__", "función")).strip("_").replace("<lambda>", "función")
    if isinstance(valor, np.ndarray):
        return en_breve(valor.tolist(), cifras)
    if isinstance(valor, list | tuple):
        tope = 4 if valor and isinstance(valor[0], list) and isinstance(valor, list) else 10
        vistos = valor if len(valor) <= tope else [*valor[: tope // 2], ..., valor[-1]]
        dentro = ", ".join("…" if v is ... else en_breve(v, cifras) for v in vistos)
        return f"[{dentro}]" if isinstance(valor, list) else f"({dentro})"
    if isinstance(valor, float) and not np.isnan(valor):
        return Valor(valor, 15 if valor.is_integer() else cifras).escribir()
    return " ".join(str(valor).split())[:80]
