"""axe-core, run in the real page."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "village_web/node_modules/axe-core/axe.min.js"
# Colours are judged as they stand, so whatever is fading in must have arrived.
CHECK = """async () => {
    for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    // A card's stitching lies over all its text, and would have axe pass over every colour in it.
    const { options } = axe._audit.checks["color-contrast"];
    const checks = { "color-contrast": { options: { ...options, ignorePseudo: true } } };
    const found = await axe.run({ resultTypes: ["violations"], preload: false, checks });
    const broken = found.incomplete.find(({ error }) => error);
    if (broken) throw new Error(`${broken.id} could not be checked: ${broken.error.message}`);
    return found.violations;
}"""


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text()} }}")
    faults = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in page.evaluate(CHECK)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert faults == []
