"""El mecanismo común, y lo que todos los deslizadores deben cumplir."""

import asyncio
import base64
import io

import ipywidgets
import numpy as np
import pytest
from PIL import Image

import minicuadrados as mc
from minicuadrados.vista.deslizadores import deslizador
from minicuadrados.vista.deslizadores.deslizador import Deslizador, control
from tests.vista.ejemplos import EJEMPLOS, valores, xy


def sencillo(cuadro):
    def fondo(figura):
        figura.subplots().set(xlim=(0, 9), ylim=(0, 9))

    return Deslizador(fondo, cuadro, control("v", range(9), 0))


def diagonal(figura, v):
    figura.axes[0].plot([0, 9], [0, v])
    return f"<b>{v}</b>"


@pytest.mark.parametrize("nombre", EJEMPLOS)
def test_cada_posicion_da_otra_imagen_sobre_los_mismos_ejes(nombre):
    d = EJEMPLOS[nombre]()
    assert isinstance(d, ipywidgets.Box)

    def estado():
        return [(a.get_xlim(), a.get_ylim(), len(a.get_children())) for a in d.figura.axes]

    inicial = estado()
    for mando in d.controles:
        posiciones, imagenes, partida = valores(mando), [], mando.value
        posiciones = [*posiciones[: -1 : 1 + len(posiciones) // 40], posiciones[-1]]
        for mando.value in posiciones:
            imagenes.append(d.visor.actual["jpeg"])
        mando.value = partida
        assert all(a != b for a, b in zip(imagenes, imagenes[1:], strict=False))
    assert estado() == inicial

    datos, metadatos = d._repr_mimebundle_()
    png = base64.b64decode(datos["image/png"])
    assert Image.open(io.BytesIO(png)).width == 1.5 * metadatos["image/png"]["width"]
    assert len(png) < 100_000
    assert datos["text/plain"].startswith("Imagen fija.")
    assert datos["application/vnd.jupyter.widget-view+json"]["model_id"] == d.model_id


def test_un_cuadro_no_deja_rastro_en_el_siguiente():
    def pixeles(*camino):
        d = sencillo(lambda figura, v: figura.axes[0].plot([0, 9], [0, v], "k") and "")
        for d.controles[0].value in camino:
            pass
        return np.array(Image.open(io.BytesIO(base64.b64decode(d.visor.actual["jpeg"]))))

    assert np.array_equal(pixeles(8, 2, 5), pixeles(5))


def test_el_texto_no_se_interpreta_como_html():
    assert "&lt;b&gt;0&lt;/b&gt;" in sencillo(diagonal).visor.actual["html"]


def test_un_fallo_se_ve_se_propaga_y_no_estropea_el_deslizador():
    d = sencillo(lambda figura, v: diagonal(figura, v) + str(1 / (v - 3)))
    with pytest.raises(ZeroDivisionError):
        d.controles[0].value = 3
    assert "No se pudo" in d.visor.actual["html"] and "ZeroDivisionError" in d.visor.actual["html"]
    d.controles[0].value = 4
    assert "No se pudo" not in d.visor.actual["html"] and not d.figura.axes[0].lines


def adelantados(d):
    return [cuadro["posiciones"] for cuadro in d.visor.adelantados]


def test_con_un_control_todos_los_cuadros_salen_antes_que_el_widget():
    d = sencillo(diagonal)
    d._repr_mimebundle_()
    assert adelantados(d) == [(v,) for v in range(9)]


def test_con_dos_controles_se_adelantan_los_vecinos_y_luego_los_que_siguen(monkeypatch):
    monkeypatch.setattr(deslizador, "_PAUSA", 0)
    u, v = control("u", range(0, 90, 10), 0), control("v", [0.5, 1, 2, 4, 8, 16], 8)
    d = Deslizador(lambda figura: None, lambda _, u, v: f"{u} {v}", u, v)
    d._repr_mimebundle_()
    assert [cuadro["texto"] for cuadro in d.visor.adelantados] == ["10 8", "0 4", "0 16"]

    async def mover():
        d.controles[1].value = 4
        await asyncio.sleep(0.001)  # Cede el turno al adelanto, que ya venció.

    asyncio.run(mover())
    assert (d.visor.actual["texto"], adelantados(d)) == ("0 4", [(0, 2), (0, 1)])


def test_los_fotogramas_se_obtienen_sin_mover_los_controles():
    d = EJEMPLOS["ridge"]()
    (m,) = d.mandos
    assert (m.nombre, m.posicion, m.valores[-1], m.etiquetas[-1]) == ("λ", 0, 10, "10")
    imagen, html, texto = d.fotograma(len(m.valores) - 1)
    assert texto.startswith("λ = 10 ") and "<math" in html and imagen.size == (1260, 555)
    assert d.mandos[0].posicion == 0 and d.fotograma().texto.startswith("λ = 0 ")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("nombre", EJEMPLOS)
def test_en_un_telefono_la_figura_es_angosta_y_dice_lo_mismo(nombre):
    d = EJEMPLOS[nombre]()
    ancho, angosto = d.fotograma(), d.fotograma(angosto=True)
    assert angosto.imagen.width == 800 and angosto.texto == ancho.texto
    assert "^" not in ancho.texto and "*" not in ancho.texto


@pytest.mark.parametrize("nombre", ["grado", "recta", "punto", "validacion", "barridos", "modelo"])
def test_no_le_afecta_que_despues_cambien_los_datos(nombre):
    def crear(x, y):
        if nombre == "modelo":
            return mc.explorar_gauss_newton(lambda x, p: p[0] * x + p[1], x, y, [1, 1])
        return getattr(mc, f"explorar_{nombre}")(x, y, *[2] * (nombre == "barridos"))

    x, y = (np.array(columna, float) for columna in xy("diez_puntos"))
    d, testigo = crear(x, y), crear(x.copy(), y.copy())
    x *= 2
    y[:] = 0
    assert d.fotograma(angosto=True) == testigo.fotograma(angosto=True)
