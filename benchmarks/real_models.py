"""Three real models as ONNX files, each with ordinary inputs.

    python benchmarks/real_models.py FOLDER

It needs the `benchmark` extra. The weights come from Hugging Face, and torch exports two of the models.
"""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

TEXT = (
    "The harbour was quiet at that hour, and the last ferry had already left for the islands. "
    "Two fishermen mended a net under the lamp, and talked about the price of diesel, the coming storm, "
    "and whether the new bridge would ever be built. Neither of them noticed the dog."
)

Inputs = dict[str, Any]


def minilm(path: Path) -> Inputs:
    from huggingface_hub import hf_hub_download
    from transformers import AutoTokenizer

    name = "Xenova/all-MiniLM-L6-v2"
    shutil.copyfile(hf_hub_download(name, "onnx/model.onnx"), path)
    tokenizer = AutoTokenizer.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    return dict(tokenizer([TEXT, "A short one, which is padded."], padding=True, return_tensors="np"))


def distilgpt2(path: Path) -> Inputs:
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    name = "distilbert/distilgpt2"

    class Logits(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = AutoModelForCausalLM.from_pretrained(name)

        def forward(self, input_ids: Any, attention_mask: Any) -> Any:
            return self.model(input_ids=input_ids, attention_mask=attention_mask, use_cache=False).logits

    inputs = dict(AutoTokenizer.from_pretrained(name)([TEXT], return_tensors="pt"))
    torch.onnx.export(Logits().eval(), (), path, kwargs=inputs, verbose=False)
    return {key: value.numpy() for key, value in inputs.items()}


def resnet18(path: Path) -> Inputs:
    import timm
    import torch

    coarse = torch.randn(1, 3, 14, 14, generator=torch.Generator().manual_seed(0))
    image = torch.nn.functional.interpolate(coarse, size=224, mode="bicubic")
    model = timm.create_model("hf_hub:timm/resnet18.a1_in1k", pretrained=True).eval()
    torch.onnx.export(model, (image,), path, input_names=["image"], verbose=False)
    return {"image": image.numpy()}


MODELS: dict[str, Callable[[Path], Inputs]] = {
    "all-MiniLM-L6-v2": minilm,
    "distilgpt2": distilgpt2,
    "resnet18": resnet18,
}


def files(folder: Path, name: str) -> tuple[Path, Path]:
    return folder / f"{name}.onnx", folder / f"{name}.npz"


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, make in MODELS.items():
        model, inputs = files(folder, name)
        if not inputs.exists():
            np.savez(inputs, **make(model))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
