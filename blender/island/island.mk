.PHONY: island

island: $(ASSETS_READY) | $(ASSETS_PACKER)
	$(BLENDER) island
