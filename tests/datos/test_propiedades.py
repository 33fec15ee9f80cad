"""Tablas al azar, escritas con convenciones al azar, vuelven con sus mismos valores."""

import csv
import io
import random
import re

import numpy as np
import pandas as pd
import pytest

from minicuadrados import ErrorDeDatos, columnas, leer
from minicuadrados.datos import granel
from minicuadrados.datos.texto import partir
from tests.datos.test_hojas_de_alumnos import guardar


def escribir(azar, n):
    """Las líneas de un archivo, cuántas preceden a los datos, y los valores que contiene."""
    separador = azar.choice(",;\t ")
    decimal, otro = azar.choice([".,", ",."])
    miles = azar.choice(["", "", otro] + [" "] * (separador != " "))
    formatos = [
        (azar.choice([0, 1, 2, 3, 6]), 10 ** azar.randint(0, 7)) for _ in range(azar.randint(2, 5))
    ]
    valores = np.array([[round(azar.uniform(-e / 9, e), d) for d, e in formatos] for _ in range(n)])
    signos = str.maketrans({",": miles, ".": decimal})
    filas = [
        [f"{v:,.{d}f}".translate(signos) for v, (d, _) in zip(f, formatos, strict=True)]
        for f in valores
    ]
    for i in azar.sample(range(n - 1), n // 5 * azar.randint(0, 1)):
        j = azar.randrange(len(formatos))
        valores[i, j], filas[i][j] = (
            np.nan,
            azar.choice(["N/D", "-", ".."] + [""] * (separador != " ")),
        )
    if azar.random() < 0.3:
        filas = [[azar.choice(["Puebla", "Yuc.", "A1"]), *fila] for fila in filas]
    arriba = azar.choice([[], [["Práctica 3"], []], [["# serie 12"]]])
    arriba += azar.choice([[], [[f"v{j}" for j in range(len(filas[0]))]]])
    salida = io.StringIO()
    escritor = csv.writer(salida, delimiter=separador, lineterminator="\n")
    escritor.writerows(arriba + filas + azar.choice([[], [[], ["Fuente: propia, 2020"]]]))
    return salida.getvalue().replace('"# serie 12"', "# serie 12").split("\n"), separador, valores


def resultado(texto):
    try:
        return leer(texto)
    except ErrorDeDatos as error:
        return str(error)


@pytest.mark.parametrize("semilla", range(10))
def test_los_valores_vuelven_o_se_declara_la_ambiguedad(semilla):
    azar, leidas = random.Random(semilla), 0
    for _ in range(50):
        lineas, _, valores = escribir(azar, azar.choice([3, 6, 20]))
        texto = "\n".join(lineas)
        tabla = resultado(texto)
        if isinstance(tabla, str):
            assert "decimal=" in tabla or "separador=" in tabla, texto
        else:
            np.testing.assert_array_equal(tabla.select_dtypes("number"), valores, err_msg=texto)
            leidas += 1
    assert leidas >= 40


@pytest.mark.parametrize("semilla", range(5))
def test_cualquier_texto_da_una_tabla_o_un_error_de_datos(semilla):
    azar = random.Random(semilla)
    trozos = [
        *'1;,.\t "#-|%\r',
        *"\n" * 4,
        "2020",
        "1.200",
        "x",
        "Total",
        "N/D",
        "1/2/20",
        "10:30",
        "Nota:",
        "(s)",
        "e5",
    ]
    tablas = 0
    for _ in range(300):
        letras = list("\n".join(escribir(azar, 3)[0])) if azar.random() < 0.5 else []
        for _ in range(azar.randint(1, 3 if letras else 25)):
            letras.insert(azar.randint(0, len(letras)), azar.choice(trozos))
        tabla = resultado("".join(letras).encode())
        if not isinstance(tabla, str):
            assert len(tabla) and tabla.columns.is_unique
            tablas += 1
    assert tablas > 100


def hoja_de_alumno(azar):
    """Una hoja con adornos al azar alrededor de sus mediciones, y esas mediciones."""
    n, paso, pendiente = azar.randint(5, 12), azar.choice([0.5, 2, 25]), azar.uniform(-3, 9)
    rotulo = azar.choice(["", "{}|", "M{}|"])
    lineas = azar.choice([[], ["Práctica 2", ""], ["Nombre:|Ana", "Grupo|3", "", "Tabla 1"]])
    cabeza = ["n|" * bool(rotulo) + "x|y"] + ["|" * bool(rotulo) + "g|cm"] * azar.randint(0, 1)
    lineas, primera, puntos = lineas + cabeza, len(lineas), []
    pie = azar.choice(["", "", "{}", "Promedio|{}"] if rotulo else ["", "{}"])
    for serie in range(azar.choice([1, 1, 2, 3])):
        x = paso * np.arange(1, n + 1)
        y = np.round(pendiente * x + 40 + [azar.gauss(0, paso) for _ in x], 2)
        lineas += azar.choice([[""], ["", "", *cabeza]]) if serie else []
        lineas += [f"{rotulo.format(i + 1)}{x[i]}|{y[i]}" for i in range(n)]
        puntos += zip(x, y, strict=True)
        resumen = azar.choice([np.mean, np.sum, np.std])
        numeros = "|" * (pie == "{}" and bool(rotulo)) + f"{resumen(x):.4f}|{resumen(y):.4f}"
        lineas += [""] * azar.randint(0, 1) + [pie.format(numeros)] if pie else []
    lineas += azar.choice([[], ["Incertidumbre|0.1"], ["", "a|b", "1|5", "2|6"], ["", "k|0.25"]])
    for k, nota in enumerate(
        azar.choice([[], ["g|9.81", "Total|3"], ["u|v", "1|2", "2|4", "3|7"]])
    ):
        i = primera + k + len(cabeza) - 1
        lineas[i] += f"||{nota}"
    margen = "|" * azar.randint(0, 2)
    return "\n".join(margen + linea for linea in lineas), puntos


@pytest.mark.parametrize("semilla", range(6))
def test_de_una_hoja_con_adornos_salen_solo_sus_mediciones(semilla, tmp_path):
    azar = random.Random(semilla)
    for _ in range(25):
        hoja, puntos = hoja_de_alumno(azar)
        tabla = leer(guardar(hoja, tmp_path / azar.choice(["a.csv", "a.xlsx"])))
        assert list(zip(*columnas(tabla, "x", "y"), strict=True)) == puntos, hoja


@pytest.mark.parametrize("formato", ["{!r}", "{:.18e}", "{:.5E}", "{:.25f}", "{:.2f}"])
def test_cada_numero_es_el_que_da_float(formato):
    azar = np.random.default_rng(0)
    valores = azar.normal(size=30_000) * 10.0 ** azar.choice([-40, -8, -2, 0, 3, 9, 17, 30], 30_000)
    celdas = [formato.format(v) for v in valores.tolist()]
    tabla = leer("n,y\n" + "".join(f"a,{celda}\n" for celda in celdas))
    assert tabla["y"].tolist() == [float(celda) for celda in celdas]


@pytest.mark.parametrize("semilla", range(3))
def test_las_celdas_son_las_del_modulo_csv(semilla):
    azar = random.Random(semilla)
    for _ in range(100):
        filas = [["".join(azar.choices('ab ,"ñ\n', k=3)) for _ in range(3)] for _ in range(4)]
        csv.writer(salida := io.StringIO(), lineterminator="\n").writerows(filas)
        rejilla = partir(salida.getvalue().encode(), ",")
        assert list(map(rejilla.fila, range(4))) == [[c.strip() for c in fila] for fila in filas]


RARAS = ["7", "1.2", "1,2", "1.200", "inf", "nan", "True", "", "N/D", "#5", "1e3", "9" * 19, "1;2"]


@pytest.mark.parametrize("separador", ";\t")
@pytest.mark.parametrize("columna", [0, 1])
def test_leer_a_granel_no_cambia_el_resultado(separador, columna, monkeypatch):
    filas = [[str(i), f"{i % 97},{i % 13}"] for i in range(900)]
    for rara in RARAS:
        filas[450][columna] = rara
        texto = "Título\n" + "".join(f"{separador.join(f)}\r\n" for f in [["x", "y"], *filas])
        texto += f"Total{separador}5"
        celda_por_celda = resultado(texto)
        with monkeypatch.context() as parche:
            parche.setattr(granel, "_EXTREMO", 400)
            a_granel = resultado(texto)
            if rara == "7" and pd.__version__ >= "3.1":  # lo que convierte pandas queda sin texto
                assert partir(texto.encode()).largo[0, 450] == 0
        if isinstance(celda_por_celda, str):
            assert a_granel == celda_por_celda
        else:
            pd.testing.assert_frame_equal(a_granel, celda_por_celda, check_exact=True, obj=rara)
            assert a_granel.attrs["avisos"] == celda_por_celda.attrs["avisos"]


@pytest.mark.parametrize("separador", ";\t")
@pytest.mark.parametrize("columna", [0, 1])
def test_una_celda_rara_se_lee_igual_en_un_archivo_largo(separador, columna):
    def leida(rara, n):
        filas = [[str(i), f"{i % 97},{i % 13}123456789012"] for i in range(n)]
        filas[n // 2][columna] = rara
        texto = "Título\n" + "".join(f"{separador.join(f)}\r\n" for f in [["x", "y"], *filas])
        tabla = resultado(texto + f"Total{separador}5")
        if isinstance(tabla, str):
            return re.sub(r"\d+", "", tabla)
        clases = [aviso.clase for aviso in tabla.attrs["origen"].avisos]
        return n - len(tabla), clases, list(tabla.dtypes), rara in map(str, tabla.iloc[:, columna])

    for rara in RARAS:
        assert leida(rara, 900) == leida(rara, 9000), rara


def test_los_numeros_largos_de_un_archivo_grande_vuelven_exactos():
    tabla = pd.DataFrame(np.random.default_rng(0).normal(size=(40_000, 2)), columns=["x", "y"])
    assert leer(tabla.to_csv()).iloc[:, 1:].to_dict("list") == tabla.to_dict("list")


def test_un_registro_largo_con_comentarios_huecos_y_promedios():
    y = np.random.default_rng(0).integers(0, 999, (300, 500))
    tandas = (
        "".join(f"{i},{i},{v}\n" for i, v in enumerate(t)) + f"# lote\n\n,249.5,{t.mean()}\n\n"
        for t in y
    )
    assert leer("n,x,y\n" + "".join(tandas))["y"].tolist() == y.ravel().tolist()


@pytest.mark.parametrize("nota", ["sin; novedad", "con\nvarias\nlíneas\ncortas"])
def test_las_comillas_de_un_archivo_largo_se_leen_como_en_pandas(nota):
    texto = "x;y;nota\n" + "".join(f'{i};"{i % 97}";"{nota}"\n' for i in range(60_000))
    assert leer(texto).to_dict("list") == pd.read_csv(io.StringIO(texto), sep=";").to_dict("list")
