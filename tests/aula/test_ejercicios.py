"""Lo que debe cumplir cada ejercicio de cada lección: `pytest -k leccion02` prueba una sola."""

import ast
import importlib
import re
from pathlib import Path

import matplotlib
import nbformat
import numpy as np
import pytest

import minicuadrados as mc
from minicuadrados.aula import practica, tropiezos
from minicuadrados.aula.preguntas import Abierta, Funcion, Numero, Opcion, Veredicto

CUADERNOS = Path(__file__).parents[2] / "notebooks"
MODULOS = (CUADERNOS.parent / "minicuadrados/contenido/ejercicios").glob("leccion*.py")
LECCIONES = sorted({modulo.stem[:9] for modulo in MODULOS})
por_leccion = pytest.mark.parametrize("leccion", LECCIONES)


def ejercicios(leccion):
    return practica.ejercicios(int(leccion[-2:]))


def celdas_por_ejercicio(leccion):
    """Las celdas de código que siguen a cada título «### Ejercicio»."""
    rutas = sorted(CUADERNOS.glob(f"{leccion[-2:]}*.ipynb"))
    grupos, actual = {}, []
    for celda in (c for ruta in rutas for c in nbformat.read(ruta, as_version=4).cells):
        if celda.cell_type == "code":
            actual += [celda] * ("grafica" not in celda.metadata.get("tags", []))
        elif titulo := re.search(r"^### Ejercicio (\d+\.\d+)", celda.source, re.M):
            assert titulo[1] not in grupos, f"{titulo[1]} está repetido"
            actual = grupos[titulo[1]] = []
        elif re.match("##? ", celda.source):
            actual = []
    return grupos


def llamadas(celdas):
    """El número y la expresión de cada `mc.comprobar` de unas celdas."""
    return [
        (nodo.args[0].value, ast.unparse(nodo.args[1]))
        for celda in celdas
        for nodo in ast.walk(ast.parse(celda.source))
        if isinstance(nodo, ast.Call) and ast.unparse(nodo.func) == "mc.comprobar"
    ]


@por_leccion
def test_el_cuaderno_y_el_archivo_tienen_los_mismos_ejercicios(leccion):
    grupos = celdas_por_ejercicio(leccion)
    assert set(grupos) == set(ejercicios(leccion))
    assert list(ejercicios(leccion)) == [f"{int(leccion[-2:])}.{i + 1}" for i in range(len(grupos))]
    for numero, pregunta in ejercicios(leccion).items():
        comprobados = [n for n, _ in llamadas(grupos[numero])]
        assert comprobados == [numero] or (isinstance(pregunta, Abierta) and not comprobados)


@por_leccion
def test_en_blanco_no_aprueba_y_la_solucion_mostrada_si(leccion, capsys, monkeypatch):
    matplotlib.use("agg")
    plt = importlib.import_module("matplotlib.pyplot")
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    monkeypatch.chdir(CUADERNOS)
    grupos = celdas_por_ejercicio(leccion)
    for numero, pregunta in ejercicios(leccion).items():
        espacio = {"np": np, "mc": mc, "plt": plt}
        for celda in grupos[numero]:
            exec(celda.source, espacio)
        salida = capsys.readouterr().out
        exec(pregunta.codigo, espacio)
        if isinstance(pregunta, Abierta):
            continue
        assert f"Ejercicio {numero}: sin responder" in salida
        if isinstance(pregunta, Opcion):
            respuesta = pregunta.respuesta
        else:
            respuesta = eval(llamadas(grupos[numero])[0][1], espacio)
        veredicto = pregunta.revisar(respuesta)
        assert veredicto.estado == "correcta", f"{numero}: {veredicto.mensaje}"


@por_leccion
def test_cada_tropiezo_recibe_su_mensaje(leccion):
    for numero, pregunta in ejercicios(leccion).items():
        if isinstance(pregunta, Abierta):
            continue
        if isinstance(pregunta, Numero):
            casos = list(pregunta.tropiezos.items())
        else:
            casos = [(razon, letra) for letra, razon in pregunta.otras.items()]
        assert casos, f"{numero} no conoce ningún tropiezo"
        assert len({mensaje for mensaje, _ in casos}) == len(casos), numero
        assert pregunta.revisar(pregunta.respuesta).estado == "correcta", numero
        for mensaje, valor in casos:
            assert pregunta.revisar(valor) == Veredicto("tropiezo", mensaje), numero
            if isinstance(valor, float | np.ndarray):
                tecleado = np.vectorize(lambda v: float(f"{v:.4g}"))(valor)
                assert pregunta.revisar(tecleado).estado != "correcta", numero
            assert "$" not in mensaje, f"{numero}: los mensajes son texto simple, sin LaTeX"


@por_leccion
def test_hay_pistas_solucion_y_varias_entradas(leccion):
    for numero, pregunta in ejercicios(leccion).items():
        assert pregunta.pistas, numero
        assert pregunta.solucion.strip(), numero
        textos = "".join([*pregunta.pistas, pregunta.solucion])
        assert not re.search(r"[\a\b\f\r\t\v]", textos), f"{numero}: falta la r de r'...'"
        assert not isinstance(pregunta, Funcion) or len(pregunta.casos) >= 3, numero


def test_totales_del_curso():
    todas = [pregunta for leccion in LECCIONES for pregunta in ejercicios(leccion).values()]
    assert len(todas) >= 80
    assert sum(not isinstance(pregunta, Abierta) for pregunta in todas) >= 70
    mensajes = " ".join(m for p in todas if isinstance(p, Numero) for m in p.tropiezos)
    comunes = "AL_REVES N_POR_N_MAS_1 R_POR_R2 GRADOS_DE_LIBERTAD X_POR_Y LOGARITMO VIF_CON_Y"
    for nombre in [*comunes.split(), "REDONDEO"]:
        assert getattr(tropiezos, nombre) in mensajes, f"ningún ejercicio reconoce {nombre}"
