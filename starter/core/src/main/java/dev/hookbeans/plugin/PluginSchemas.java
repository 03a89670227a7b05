package dev.hookbeans.plugin;

import dev.hookbeans.document.internal.JsonSchemaNode;
import tools.jackson.databind.node.ObjectNode;

/** The schemas of plugin and marketplace files, loaded from {@code schemas.jsonc}. */
final class PluginSchemas {

    private static final ObjectNode TABLE = loadTable();

    static final JsonSchemaNode MANIFEST = JsonSchemaNode.named(TABLE, "manifest");
    static final JsonSchemaNode ENTRY = JsonSchemaNode.named(TABLE, "entry");
    static final JsonSchemaNode MARKETPLACE = JsonSchemaNode.named(TABLE, "marketplace");
    static final JsonSchemaNode SOURCE = JsonSchemaNode.named(TABLE, "source");
    static final JsonSchemaNode LSP_SERVERS = JsonSchemaNode.named(TABLE, "lspServers");
    static final JsonSchemaNode MONITORS = JsonSchemaNode.named(TABLE, "monitors");

    private PluginSchemas() {}

    private static ObjectNode loadTable() {
        ObjectNode table = (ObjectNode) JsonSchemaNode.loadTable(PluginSchemas.class, "schemas.jsonc");
        table.withObjectProperty("entry").setAll(table.withObjectProperty("manifest"));
        return table;
    }
}
