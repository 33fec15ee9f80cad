"""El asistente como lo usa quien llega con su hoja de cálculo y se va con la página impresa."""

import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest

from tests.vista.practicas import PRACTICAS, calibracion, pendulo

HOJAS = {"A4": (595, 842), "Letter": (612, 792)}


@pytest.fixture(scope="module")
def asistente(lab):
    celdas = ["import minicuadrados as mc\nmc.explorar_archivo()", "1 + 1"]
    cuaderno = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, celdas)))
    cuaderno.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(cuaderno, lab.carpeta / "notebooks" / "practica.ipynb")
    lab.pagina.add_init_script("window.print = () => { parent.impreso = frameElement.srcdoc }")
    lab.abrir("practica.ipynb")
    lab.ejecutar_todo()
    formulario = lab.pagina.locator(".mc-asistente")
    formulario.get_by_text("y = 12.0565").wait_for()
    for plegado in formulario.locator("summary").all():
        plegado.click()
    yield formulario
    assert not lab.errores() and not lab.externas


def esperar(asistente):
    asistente.page.locator(".mc-asistente:not([aria-busy=true])").wait_for()


def subir(asistente, archivo):
    with asistente.page.expect_file_chooser() as selector:
        asistente.get_by_role("button", name="Subir un archivo").click()
    selector.value.set_files(archivo)
    asistente.get_by_text(archivo.name).first.wait_for()
    esperar(asistente)


def poner(asistente, rotulo, valor):
    control = asistente.get_by_label(rotulo, exact=valor is not True)
    if valor is True:
        control.check()
    elif control.evaluate("c => c.tagName") == "SELECT":
        control.select_option(label=valor)
    else:
        control.fill(valor)


def descargar(asistente):
    with asistente.page.expect_download() as descarga:
        asistente.get_by_role("link", name="Descargar el informe").click()
    return descarga.value.suggested_filename, Path(descarga.value.path()).read_bytes()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no hay pdftotext para leer el PDF")
@pytest.mark.parametrize("crear", PRACTICAS)
def test_de_la_hoja_de_calculo_a_la_pagina_impresa(asistente, crear, tmp_path):
    practica, pagina = crear(), asistente.page
    subir(asistente, practica.guardar(tmp_path / f"{crear.__name__}.xlsx"))
    portada = {"Título": "Práctica 2.1", "Autor": "Ana Pérez", "Comentarios": "Salió <bien> & ya."}
    for rotulo, valor in (practica.controles | portada).items():
        poner(asistente, rotulo, valor)
    pagina.evaluate("window.impreso = null")
    asistente.get_by_role("button", name="Imprimir o guardar en PDF").click()
    html = pagina.wait_for_function("window.impreso").json_value()
    assert not asistente.get_by_role("alert").count()

    impresora = pagina.context.browser.new_page()
    impresora.set_content(html)
    for hoja, medidas in HOJAS.items():
        impresora.pdf(path=(pdf := tmp_path / f"{hoja}.pdf"), format=hoja)
        texto, cajas = (
            subprocess.check_output(["pdftotext", modo, pdf, "-"]).decode()
            for modo in ("-raw", "-bbox")
        )
        practica.revisar(texto)
        assert all(v in texto for v in [*portada.values(), f"{crear.__name__}.xlsx"])
        assert "\\" not in texto and "Imprimir" not in texto and texto.count("\f") <= 3
        assert max(map(float, re.findall(r'xMax="([\d.]+)"', cajas))) < medidas[0] - 50
    impresora.close()


def test_un_boton_aclara_la_lectura_y_el_informe_se_descarga(lab, asistente, tmp_path):
    archivo = tmp_path / "medición 1.csv"
    archivo.write_text("Año;Carga <b>\n1;900\n2;1.250\n3;1.450\n4;1.800\n", "cp1252")
    subir(asistente, archivo)
    assert "«Carga <b>» es ambigua" in asistente.get_by_role("alert").inner_text()
    asistente.get_by_role("button", name="Decimal: coma").click()
    asistente.get_by_text("y = 625 + 290·x").wait_for()

    asistente.get_by_role("button", name="Guardar informe").dblclick()
    nombre, informe = descargar(asistente)
    assert nombre == "informe_medición_1.html" and not asistente.get_by_role("alert").count()
    assert informe == (lab.carpeta / "notebooks" / nombre).read_bytes()
    assert "y = 625 + 290·x" in informe.decode("utf-8")

    poner(asistente, "Coma decimal", True)
    asistente.get_by_text("guárdalo otra vez").wait_for()
    assert not asistente.get_by_role("link").count()
    asistente.get_by_label("Coma decimal").uncheck()


def test_lo_guardado_es_lo_que_se_ve_aunque_el_nucleo_vaya_detras(lab, asistente, tmp_path):
    subir(asistente, calibracion().guardar(tmp_path / "prisa.xlsx"))
    asistente.evaluate("""el => {  // Sin ceder el turno: ninguna respuesta llega entre dos pasos.
        const pasos = [["modelo", "polinomio"], ["grado", "4"], ["grado", "3"], ["autor", "Luz"]];
        for (const [nombre, valor] of pasos) {
            const control = el.querySelector(`[name=${nombre}]`);
            control.value = valor;
            const evento = nombre == "autor" ? "input" : "change";
            control.dispatchEvent(new Event(evento, {bubbles: true}));
        }
        el.querySelector("[data-orden=guardar]").click();
    }""")
    informe = descargar(asistente)[1].decode("utf-8")
    assert "Polinomio de grado 3" in informe and "Luz" in informe
    assert asistente.locator(".ecuacion").inner_text() in informe


def test_las_teclas_se_quedan_en_los_menus(lab, asistente, tmp_path):
    subir(asistente, calibracion().guardar(tmp_path / "teclas.xlsx"))
    poner(asistente, "Modelo", "Recta")
    menu = asistente.get_by_label("Modelo", exact=True)
    menu.focus()
    for tecla in ("ArrowDown", "m", "x", "d", "d"):
        lab.pagina.keyboard.press(tecla)
    asistente.get_by_text("Polinomio de grado").wait_for()
    assert menu.evaluate("m => m === document.activeElement")
    assert lab.cuaderno.locator(".jp-CodeCell").count() == 2


def test_las_casillas_conservan_el_foco_y_las_marcas_de_otra_pagina(asistente, tmp_path):
    filas = "".join(f"{i},{2 * i + i % 3}\n" for i in range(250))
    (archivo := tmp_path / "largo.csv").write_text(f"t,v\n{filas}", "utf-8")
    subir(asistente, archivo)
    poner(asistente, "fila 3 (", True)
    asistente.get_by_text("con 249 puntos").wait_for()
    assert asistente.get_by_label("fila 3 (").evaluate("c => c === document.activeElement")
    poner(asistente, "Puntos", "del 201 al 250")
    poner(asistente, "fila 210 (", True)
    asistente.get_by_text("las filas 3 y 210").wait_for()


def test_un_archivo_grande_se_ajusta_o_se_rechaza_sin_estorbar_al_siguiente(asistente, tmp_path):
    with (enorme := tmp_path / "enorme.csv").open("wb") as vacio:
        vacio.truncate(260_000_000)
    subir(asistente, enorme)
    assert "pasa de 200 MB y no se subió" in asistente.get_by_role("alert").inner_text()
    enorme.unlink()
    for filas in (40_000, 4):  # 15 MB, más de lo que cabe en un mensaje, y uno pequeño
        archivo = tmp_path / f"{filas}.csv"
        lineas = (f"{i},{2 * i + i % 2},{'nota' * 95}\n" for i in range(filas))
        archivo.write_text("t,v,nota\n" + "".join(lineas), "utf-8")
        subir(asistente, archivo)
        asistente.get_by_text(f"Recta, con {filas} puntos").wait_for()


def test_lo_elegido_se_recupera_al_recargar_sin_haber_guardado(lab, asistente, tmp_path):
    subir(asistente, pendulo().guardar(tmp_path / "recarga.xlsx"))
    for rotulo, valor in pendulo().controles.items():
        poner(asistente, rotulo, valor)
    resultado = asistente.get_by_role("row").filter(has_text="4π²/a1")
    antes = resultado.inner_text()
    lab.pagina.once("dialog", lambda aviso: aviso.accept())
    lab.pagina.reload()
    lab.pagina.wait_for_function("window.jupyterapp?.restored.then(() => true)")
    lab.esperar_cuaderno("practica.ipynb")
    lab.ejecutar_todo()
    asistente.get_by_role("button", name="Volver a lo que hacías con «recarga.xlsx»").click()
    assert resultado.inner_text() == antes and asistente.get_by_label("fila 8 ").is_checked()
    poner(asistente, "Coma decimal", True)
    asistente.get_by_text(f"{pendulo().medidas[0][0]:.2f} ±".replace(".", ",")).wait_for()


def test_sin_nucleo_queda_la_grafica_y_lo_redactado_se_recupera(lab, asistente):
    poner(asistente, "Comentarios", "Media hora de trabajo.")
    lab.orden("docmanager:save")
    lab.abrir("practica.ipynb")
    lab.cuaderno.locator(".jp-RenderedImage img").wait_for()
    lab.ejecutar_todo()
    asistente.get_by_role("button", name="Recuperar").click()
    esperar(asistente)
    assert asistente.get_by_label("Comentarios").input_value() == "Media hora de trabajo."


def test_cabe_en_un_telefono(lab, asistente, tmp_path):
    subir(asistente, calibracion().guardar(tmp_path / "telefono.xlsx"))
    lab.orden("application:toggle-left-area")
    lab.pagina.set_viewport_size({"width": 390, "height": 800})
    lab.pagina.wait_for_function("document.querySelector('.mc-asistente').clientWidth < 390")
    cajas = asistente.locator(":is(select, textarea, button, [type=text], img):visible")
    for caja in cajas.evaluate_all("cs => cs.map(c => c.getBoundingClientRect().toJSON())"):
        assert caja["right"] <= 390 and caja["width"] >= 90 and caja["height"] >= 30
