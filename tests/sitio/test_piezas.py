"""Las piezas de `publicar` que no necesitan red ni navegador."""

import html
import json
import math
import re
import subprocess
from types import ModuleType
from unittest.mock import Mock
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minicuadrados as mc
from minicuadrados.cli import main
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.arboles import leer_carpeta
from minicuadrados.sitio.captura import MAX_POSICIONES, Captura, entresacar
from minicuadrados.sitio.carpeta import INVENTARIO, escribir_sitio
from minicuadrados.sitio.curso import Curso
from minicuadrados.sitio.direcciones import Direcciones, deducir
from minicuadrados.sitio.navegador import atender
from minicuadrados.sitio.navegador.tabla import SinPandas
from minicuadrados.sitio.paginas import Pagina
from minicuadrados.sitio.prosa import sopa
from minicuadrados.vista.marcado import a_html
from tests.sitio.cursos import PROPIA, anadir_lo_del_docente, escribir

rapida = settings(derandomize=True, max_examples=60, deadline=None)


def pedir(accion, **datos):
    return json.loads(atender(accion, json.dumps(datos)))


def responder(ejercicio, clase, texto, respuesta="r", nombres="{}"):
    datos = {"ejercicio": ejercicio, "respuesta": respuesta, "nombres": nombres}
    return pedir("ejercicio:responder", clase=clase, texto=texto, **datos)


def test_solo_se_borra_lo_que_se_escribio_y_nadie_cambio(tmp_path):
    (tmp_path / "igual").write_bytes(b"0")
    escribir_sitio({"igual": b"0", "a/viejo": b"1", "b/viejo": b"2", "editado": b"3"}, tmp_path)
    (tmp_path / "a" / "ajeno").write_bytes(b"4")
    (tmp_path / "editado").write_bytes(b"5")
    escribir_sitio({"nuevo": b"6"}, tmp_path)
    assert leer_carpeta(tmp_path) == {
        "igual": b"0",
        "a/ajeno": b"4",
        "editado": b"5",
        "nuevo": b"6",
    }
    assert not (tmp_path / "b").exists()


def test_un_archivo_ajeno_solo_se_reemplaza_si_se_pide(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mio")
    with pytest.raises(ErrorDeDatos, match="index.html.*--sobrescribir"):
        escribir_sitio({"otro": b"1", "index.html": b"2"}, tmp_path)
    assert leer_carpeta(tmp_path) == {"index.html": b"mio"}
    escribir_sitio({"index.html": b"2"}, tmp_path, sobrescribir=True)
    assert leer_carpeta(tmp_path) == {"index.html": b"2"}


def test_el_inventario_no_alcanza_fuera_del_sitio(tmp_path):
    escribir_sitio({"a": b"1"}, web := tmp_path / "web")
    (tmp_path / "a").write_bytes(b"1")
    (web / INVENTARIO).write_text((web / INVENTARIO).read_text().replace('"a"', '"../a"'))
    escribir_sitio({}, web)
    assert (tmp_path / "a").exists()


@pytest.mark.parametrize(
    ("argumentos", "causa"),
    [
        (["--url", "ana.github.io/curso"], "--url debe ser"),
        (["--url", "https://ana:clave@ejemplo.invalid/"], "sin contraseña"),
        (["--salida", "notebooks/web"], "dentro del curso"),
        (["--salida", "notebooks.txt"], "es un archivo"),
        (["--curso", "no_existe"], "No hay lecciones"),
        (["--curso", "roto"], "no es un cuaderno válido"),
    ],
)
def test_la_orden_rechaza_pronto_lo_que_no_sirve(tmp_path, monkeypatch, capsys, argumentos, causa):
    monkeypatch.chdir(tmp_path)
    escribir(tmp_path / "notebooks" / "01_uno.ipynb", "# Uno")
    escribir(roto := tmp_path / "roto" / "notebooks" / "01_uno.ipynb")
    roto.write_text("<<<<<<< HEAD")
    (tmp_path / "notebooks.txt").touch()
    assert main(["publicar", *argumentos]) == 1
    assert causa in capsys.readouterr().err
    assert not (tmp_path / "web").exists()


def test_se_publican_las_lecciones_en_orden_y_solo_lo_que_enlazan(tmp_path):
    anadir_lo_del_docente(tmp_path)
    for nombre in ("5b_dos", "5_uno", "5_uno (nueva)", "5_uno-Copy1"):
        escribir(tmp_path / "notebooks" / f"{nombre}.ipynb")
    (tmp_path / "fuera.txt").touch()
    curso = Curso(tmp_path, Direcciones())
    assert list(curso.paginas.values()) == ["5_uno", "5b_dos", PROPIA]
    destinos = "5_uno.ipynb#5.2-Él apuntes.txt ../data/notas.csv ../fuera.txt Untitled.ipynb"
    destinos += " attachment:falta.png mailto:ana@ejemplo.invalid"
    cuerpo = sopa(a_html(" ".join(f"[x]({destino})" for destino in destinos.split())))
    curso.enlazar(cuerpo, tmp_path / "notebooks" / "5_uno.ipynb")
    quedan = [enlace["href"] for enlace in cuerpo("a")]
    assert quedan == [
        "5_uno.html#5-2-el",
        "curso/notebooks/apuntes.txt",
        "mailto:ana@ejemplo.invalid",
    ]
    assert list(curso.sitio) == ["curso/notebooks/apuntes.txt"]


@pytest.mark.parametrize(
    ("remoto", "url", "repositorio"),
    [
        ("git@github.com:Ana/curso.git", "https://ana.github.io/curso/", "Ana/curso"),
        ("https://yo:clave@github.com/ana/curso", "https://ana.github.io/curso/", "ana/curso"),
        ("https://github.com/ana/ana.github.io", "https://ana.github.io/", "ana/ana.github.io"),
        ("https://ejemplo.invalid/ana/curso.git", "", ""),
    ],
)
def test_la_direccion_sale_del_remoto(tmp_path, remoto, url, repositorio):
    for orden in (["init", "--quiet"], ["remote", "add", "origin", remoto]):
        subprocess.run(["git", *orden], cwd=tmp_path, check=True)
    assert deducir(None, tmp_path) == Direcciones(url, repositorio)
    assert deducir("https://ejemplo.invalid/a b", tmp_path).url == "https://ejemplo.invalid/a%20b/"


@rapida
@given(st.lists(st.tuples(st.integers(1, 900), st.floats(0, 1)), min_size=1, max_size=3))
def test_la_rejilla_cabe_y_conserva_la_posicion_inicial(mandos):
    tamanos, iniciales = [n for n, _ in mandos], [int(f * (n - 1)) for n, f in mandos]
    posiciones = entresacar(tamanos, iniciales)
    assert math.prod(map(len, posiciones)) <= MAX_POSICIONES
    assert all(i in p and p[-1] < n for i, p, n in zip(iniciales, posiciones, tamanos, strict=True))
    assert math.prod(tamanos) > MAX_POSICIONES or list(map(len, posiciones)) == tamanos


@rapida
@given(st.text("ab*_|<>&[](){}=- ", min_size=1).filter(str.strip), st.sampled_from(["$", "$$"]))
def test_markdown_no_toca_una_formula_ni_en_una_tabla(tex, signo):
    texto = a_html(f"| a | b |\n|---|---|\n| {signo}{tex}{signo} | `$c$` |")
    (formula,) = re.findall(r'<span class="tex[^>]*>([^<]*)</span>', texto)
    assert html.unescape(formula) == tex.strip() and "<code>$c$</code>" in texto


@pytest.mark.parametrize(
    ("clase", "texto", "dicho"),
    [
        ("valor", " 5^2 ", "¡Correcto!"),
        ("valor", "30 − 5", "¡Correcto!"),
        ("valor", "2.5×10^1", "¡Correcto!"),
        ("valor", "25,0", "¡Correcto!"),
        ("valor", "0,04", "recíproco"),
        ("valor", "25,000", "con punto"),
        ("valor", "", "Sin responder"),
        ("codigo", "r = 5 * len(mc.cargar('cuatro_puntos')['x']) + 5", "¡Correcto!"),
        ("codigo", "otra = 25", "«r» no está definido"),
        ("codigo", "\nimport no_instalado", "solo hay NumPy"),
        ("codigo", "\nr = 1 / 0", "Línea 2"),
        ("codigo", "r = mc.cargar('frenado')['distancia'].rolling(3)", "Aquí no hay pandas"),
        ("codigo", "r = mc.cargar('pinguinos')[['aleta', 'especie']]", "necesita «pandas»"),
        ("codigo", "r = len(mc.cargar('frenado')) / 2", "¡Correcto!"),
        ("codigo", "r = mc.cargar('frenado')['d']", "Elige entre: velocidad, distancia"),
        ("codigo", "r = (", "Línea 1"),
        ("codigo", "raise SystemExit", "se detuvo"),
    ],
)
def test_lo_escrito_llega_al_juez_o_se_explica(clase, texto, dicho):
    assert responder("4.3", "codigo", "r = 25")["estado"] == "correcta"
    assert dicho in responder("4.3", clase, texto)["mensaje"]


@pytest.mark.parametrize(
    "expresion",
    [
        "t['masa'].to_numpy(float)",
        "t[['aleta', 'masa']].to_numpy().T",
        "t[t['especie'] == 'Papúa']['aleta'].mean()",
        "(t.query('masa > 5000')['aleta'] / 10).to_numpy()",
        "mc.ajustar(t[['aleta', 'pico_alto']], t['masa']).coeficientes",
        "mc.vif(mc.cargar('hald').drop(columns='calor'))",
        "[len(t), len(t[:7]), len(t.columns)]",
    ],
)
def test_la_tabla_de_la_pagina_da_lo_mismo_que_pandas(expresion):
    propio, de_pandas = (
        eval(expresion, {"t": paquete.cargar("pinguinos"), "mc": paquete})
        for paquete in (SinPandas(), mc)
    )
    assert propio == pytest.approx(de_pandas, rel=1e-12)


def test_el_codigo_cuenta_con_la_leccion_y_lo_impreso_tiene_tope():
    nombres = {"x": "x = np.array([3, 4])", "f": "f = lambda v: v @ v"}
    juicio = responder("4.3", "codigo", "print('a' * 10**6)\nr = f(x)", nombres=json.dumps(nombres))
    assert juicio["estado"] == "correcta" and len(juicio["salida"]) < 10_000


@pytest.mark.parametrize(
    ("texto", "dicho"),
    [
        ("por_grado[2]", "¡Correcto!"),
        ("{(1, 2): 25}[par]", "¡Correcto!"),
        ("np.nansum(np.minimum(raros, 20)) + inf", "¡Correcto!"),
        ("len(tabla.query('velocidad > 0')) / 2", "¡Correcto!"),
        ("ausente.plot()", "necesita «no_instalado»"),
        ("ajuste.r2", "No entiendo"),
    ],
)
def test_los_nombres_de_la_leccion_valen_en_la_pagina_lo_que_en_el_cuaderno(tmp_path, texto, dicho):
    leccion = {
        "inf": 2,
        "raros": np.array([3, np.nan, np.inf]),
        "por_grado": {2: 25},
        "par": (1, 2),
    }
    leccion |= {"tabla": mc.cargar("frenado"), "ajuste": mc.ajustar([0, 1, 2], [1, 2, 4])}
    leccion["ausente"] = ModuleType("no_instalado")
    Captura(Mock(user_ns=leccion, user_ns_hidden={}), tmp_path).anotar()
    nombres = (tmp_path / "nombres.json").read_text("utf-8")
    assert dicho in responder("4.3", "valor", texto, nombres=nombres)["mensaje"]


def test_una_etiqueta_sin_cerrar_no_se_traga_el_resto_de_la_leccion(tmp_path):
    escribir(ruta := tmp_path / "notebooks" / "01_uno.ipynb", "# Uno", "<details>Oculto", "## Dos")
    cuerpo = Pagina(Curso(tmp_path, Direcciones()), ruta).cuerpo
    assert [bloque.name for bloque in cuerpo(True, recursive=False)] == ["h1", "details", "h2"]


@rapida
@given(st.integers(0, 2**32 - 1), st.integers(-6, 6), st.sampled_from([0, 2000]))
def test_la_grafica_pone_cada_punto_y_la_recta_donde_dicen_sus_ejes(semilla, exponente, origen):
    x = origen + np.arange(6.0)
    y = np.random.default_rng(semilla).integers(-99, 99, 6) * 10.0**exponente
    texto = "\n".join(f"{a:g};{b:e}" for a, b in zip(x, y, strict=True))
    dibujo = pedir("calculadora:calcular", texto=texto, modelo="recta", decimal=".")["html"]
    svg = ElementTree.fromstring(dibujo[: dibujo.index("</text></svg>") + 13])
    marcas = svg.findall("text[@class='y']")
    alturas = [float(marca.get("y")) for marca in marcas]
    eje = np.polynomial.Polynomial.fit(
        alturas, [float(m.text.replace("−", "-")) for m in marcas], 1
    )
    puntos = [float(punto.get("cy")) for punto in svg.iter("circle")]
    vertices = svg.find(".//polyline").get("points").split()
    extremos = [float(vertices[i].split(",")[1]) for i in (0, -1)]
    esperado = [*y, *np.polynomial.Polynomial.fit(x, y, 1)(x[[0, -1]])]
    assert eje(np.array(puntos + extremos)) == pytest.approx(esperado, abs=0.01 * np.ptp(y))


@pytest.mark.parametrize(
    "texto",
    [
        "t (s)\td (m)\r\n0\t0,5\r\n1\t3\r\n2\t4\r\n3\t8\r\n",
        "x;y\n0;0,5\n1;3\n2;4\n3;8",
        "0, 0.5\n1, 3\n2, 4\n3, 8",
        "(0,0.5), (1,3), (2,4) y (3,8).",
        "(0; 0,5)\n(1; 3)\n(2; 4)\n(3; 8)",
        "x = 0, 1, 2, 3\ny = 0.5, 3, 4, 8",
        "x = [0,1,2,3]\ny = [0.5,3,4,8]",
        "t (s): 0 1 2 3\nd (m): 0,5 3 4 8",
        "0\t1\t2\t3\n0,5\t3\t4\t8",
    ],
)
def test_la_calculadora_lee_los_mismos_puntos_se_escriban_como_se_escriban(texto):
    # Sxy = 11.75 y Sxx = 5, con el centro en (1.5, 3.875).
    assert "y = 0.35 + 2.35" in pedir("calculadora:calcular", texto=texto, modelo="recta")["html"]


@pytest.mark.parametrize(
    ("texto", "opciones", "dicho"),
    [
        ("1\n2\n3", {}, "dos columnas"),
        ("x;y\n1;2\n2;tres\n3;4\n4;5", {}, "«tres» no es un número"),
        ("x;y\n1;2\n2;3\n3;5", {"x": "y"}, "no puede ser x y también y"),
        ("x;y\n1;2\n2;3\n3;5", {"modelo": "polinomio", "grado": "2.5"}, "grado"),
        ("x;y\n1;-2\n2;3\n3;5", {"modelo": "exponencial"}, "positiv"),
        ("x;y\n1;950\n2;1.200\n3;12.500", {}, "elige «Coma»"),
        ("x;y\n2024-01-01;2\n2024-01-02;3\n2024-01-03;5", {}, "fechas"),
        ("x;y\n1;2\n1;\n1;5", {}, "Se omitió 1 fila incompleta de 3"),
        ("1 2\n" * 6000, {}, "caben 5000"),
    ],
    ids=["una", "palabra", "misma", "grado", "logaritmo", "ambigua", "fechas", "hueco", "larga"],
)
def test_la_calculadora_nombra_lo_que_esta_mal(texto, opciones, dicho):
    respuesta = pedir("calculadora:calcular", texto=texto, **{"modelo": "recta"} | opciones)
    assert not respuesta.get("html")
    assert dicho in respuesta.get("error", respuesta.get("mensaje"))
