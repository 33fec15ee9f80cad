"""Los ejercicios, la calculadora y la práctica, con el paquete corriendo en Pyodide."""

import ast
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import minicuadrados as mc
from minicuadrados.aula import problemas
from minicuadrados.aula.practica import ejercicios, pregunta_de, veredicto
from minicuadrados.aula.preguntas import Abierta, Opcion
from minicuadrados.sitio.curso import abrir_cuaderno
from minicuadrados.sitio.ejecucion import comprobacion
from tests.repositorio import LECCIONES
from tests.sitio.visita import ESPERA, enviar

pytestmark = pytest.mark.sitio
expect.set_options(timeout=ESPERA)
COMPROBAR = """async pedidos => {
    const { python } = await import("./_static/red.js");
    const juzgar = datos => python("ejercicio:responder", datos);
    return Promise.all(pedidos.map(async datos => (await juzgar(datos)).mensaje));
}"""
SOLUCION = "¡Correcto!|necesita «(pandas|scipy|matplotlib)»"  # o pasa, o dice qué le falta
MARCADO = '<img src="x" onerror="document.title = 1">'


def escrito(valor):
    """Como lo teclearía un alumno."""
    return repr(json.loads(json.dumps(valor, default=lambda arreglo: arreglo.tolist())))


def intentos(orden, pregunta):
    """La respuesta buena y las malas: lo que se teclea, y lo que eso vale en el cuaderno."""
    if isinstance(pregunta, Opcion):
        return [("opcion", letra, letra) for letra in (pregunta.respuesta, *pregunta.otras)]
    if pregunta.entradas():
        return [("codigo", f"{orden.respuesta} = lambda *_: 0", lambda *_: 0)]
    textos = map(escrito, [pregunta.respuesta, *pregunta.tropiezos.values(), 123.456])
    return [("valor", texto, ast.literal_eval(texto)) for texto in textos]


def test_cada_ejercicio_recibe_el_mismo_veredicto_que_en_el_cuaderno(visitar, sitio):
    pagina, vistos = visitar().ir("index.html"), set()
    for ruta in LECCIONES:
        for orden in filter(None, map(comprobacion, abrir_cuaderno(ruta).cells)):
            vistos.add(orden.ejercicio)
            if isinstance(pregunta := pregunta_de(orden.ejercicio), Abierta):
                continue
            nombres = (sitio / "lecciones" / ruta.stem / "nombres.json").read_text("utf-8")
            datos = {"ejercicio": orden.ejercicio, "respuesta": orden.respuesta, "nombres": nombres}
            casos = intentos(orden, pregunta)
            solucion = ("codigo", f"{orden.codigo}\n{pregunta.codigo}", None)
            pedidos = [datos | {"clase": c, "texto": t} for c, t, _ in [*casos, solucion]]
            *dichos, de_la_solucion = pagina.evaluate(COMPROBAR, pedidos)
            assert dichos == [veredicto(pregunta, valor).mensaje for *_, valor in casos], orden
            if not isinstance(pregunta, Opcion):
                assert re.search(SOLUCION, de_la_solucion), orden
    assert vistos == set(ejercicios())


def test_un_alumno_responde_detiene_un_ciclo_recarga_y_se_lleva_su_avance(visitar, tmp_path):
    visita = visitar()
    pagina = visita.ir("04_polinomial.html")
    lista, opcion, numero, funcion = (visita.ejercicio(f"4.{k}") for k in (1, 2, 3, 4))
    opcion.get_by_role("button", name="Pista").tap()
    expect(opcion.get_by_text("Pista 1 de")).to_be_visible()
    expect(opcion.get_by_text("Solución: b")).to_be_hidden()
    opcion.get_by_role("button", name="Solución").tap()
    expect(opcion.get_by_text("Solución: b")).to_be_visible()
    assert not [pedido for pedido in visita.pedidos if pedido.startswith("python/")]

    opcion.get_by_text("sobreajustada").first.tap()
    assert enviar(opcion) == f"✗ {pregunta_de('4.2').otras['a']}"
    opcion.locator('[value="b"]').check()
    assert enviar(opcion) == "✓ ¡Correcto!"
    lista.locator('[name="valor"]').fill("12, 5, 8, 7")
    pagina.keyboard.press("Enter")
    expect(lista.locator(".veredicto")).to_have_text("✓ ¡Correcto!")
    numero.locator('[name="valor"]').fill(MARCADO)
    assert enviar(numero).startswith("No entiendo")
    numero.get_by_text("Hacer la cuenta").tap()
    numero.locator("textarea").fill(f"print('{MARCADO}')\numbral = 30 * 5 / 6")
    assert enviar(numero, "Ejecutar y comprobar") == "✓ ¡Correcto!"
    expect(numero.locator(".salida")).to_have_text(MARCADO)

    funcion.locator("textarea").fill("def suma_de_potencias(x, j):\n    while True: pass")
    funcion.get_by_role("button", name="Comprobar").tap()
    assert enviar(funcion, "Detener").startswith("Detenido")
    funcion.locator("textarea").fill("def suma_de_potencias(x, j):")
    pagina.keyboard.type("\nreturn np.sum(np.asarray(x, float) ** j)")
    assert enviar(funcion) == "✓ ¡Correcto!"
    assert visita.axe() == [] and visita.desborde() == 0

    visita.ir("04_polinomial.html")
    expect(lista.locator('[name="valor"]')).to_have_value("12, 5, 8, 7")
    expect(opcion.locator(".veredicto")).to_have_text("✓ ¡Correcto!")
    with visita.ir("avance.html").expect_download() as descarga:
        pagina.get_by_role("button", name="Exportar").tap()
    descarga.value.save_as(exportado := tmp_path / "avance.json")

    otra = visitar()
    otra.ir("04_polinomial.html")
    otra.ejercicio("4.1").locator('[name="valor"]').fill("más reciente")
    pagina = otra.ir("avance.html")
    (ajeno := tmp_path / "otro.json").write_text('{"fichas": {"4.1": 3}}', "utf-8")
    pagina.set_input_files('[name="importar"]', ajeno)
    expect(pagina.locator(".veredicto")).to_contain_text("No cambió nada")
    pagina.set_input_files('[name="importar"]', exportado)
    expect(pagina.locator(".avances li", has_text="polinomial")).to_contain_text("4 de ")
    otra.ir("04_polinomial.html")
    expect(otra.ejercicio("4.1").locator('[name="valor"]')).to_have_value("más reciente")
    expect(otra.ejercicio("4.2").locator('[value="b"]')).to_be_checked()
    expect(otra.ejercicio("4.3").locator('[name="valor"]')).to_have_value(MARCADO)
    assert pagina.locator('img[src="x"]').count() == 0


def test_la_calculadora_da_la_cuenta_del_paquete(visitar):
    visita = visitar()
    pagina = visita.ir("calculadora.html")
    formulario, resultado = pagina.locator("#calculadora"), pagina.locator("#resultado")
    for modelo in formulario.locator('[name="modelo"] option').all():
        formulario.locator('[name="modelo"]').select_option(modelo.get_attribute("value"))
        assert enviar(formulario, "Calcular").startswith("Ajuste de")
        assert resultado.locator("circle").count() == 5
        assert resultado.locator(".katex").count() > 5
        assert resultado.locator(".katex-error").count() == 0
    formulario.locator("textarea").fill("t\t<b>v</b>\n0\t0,5\n1\t3\n2\t5,5")
    formulario.locator('[name="modelo"]').select_option("recta")
    assert "«<b>v</b>»" in enviar(formulario, "Calcular")
    expect(resultado.locator("svg.grafica")).to_contain_text("<b>v</b>")
    assert any("0.5 + 2.5" in tex for tex in resultado.locator("annotation").all_text_contents())
    assert visita.axe() == [] and visita.desborde() == 0
    formulario.locator("textarea").fill("1 2\n1 3\n1 5")
    with pytest.raises(mc.ErrorDeDatos) as error:
        mc.paso_a_paso(np.ones(3), [2, 3, 5])
    assert enviar(formulario, "Calcular").startswith(str(error.value))
    expect(resultado).to_be_empty()


def test_cada_tema_de_practica_plantea_el_mismo_problema_que_el_cuaderno(visitar):
    visita = visitar()
    pagina = visita.ir("practica.html")
    temas, problema = pagina.locator("#temas"), pagina.locator("#problema")
    pagina.evaluate("Math.random = () => 0.25")  # los mismos problemas en cada ejecución
    for tema in problemas.temas():
        temas.locator("select").select_option(tema)
        assert enviar(temas, "Problema nuevo") == ""
        ficha = json.loads(pagina.evaluate("localStorage['minicuadrados:/curso/:practica']"))
        clave = mc.practicar(tema, int(ficha["semilla"]))
        for nombre, valor in zip(clave.nombres, clave.respuesta, strict=True):
            problema.get_by_label(nombre, exact=True).fill(respuesta := f"{valor:.6g}")
        assert enviar(problema) == "✓ ¡Correcto!", ficha
        problema.get_by_role("button", name="Solución").tap()
        expect(problema.locator(".ayudas > :last-child")).to_be_visible()
        visita.asentar()
        assert pagina.locator(".katex-error").count() == 0 and visita.desborde() == 0, ficha
    assert visita.axe() == []
    enunciado = problema.locator(".enunciado").text_content()
    visita.ir("practica.html")
    expect(problema.locator("input").last).to_have_value(respuesta)
    assert problema.locator(".enunciado").text_content() == enunciado
