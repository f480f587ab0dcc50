package shaderstat.harness.opengl.child;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.process.Protocol;
import shaderstat.corpus.process.Wire;
import shaderstat.harness.driver.DeviceReport;
import shaderstat.harness.opengl.child.GlProgram.GlShader;
import shaderstat.harness.opengl.child.GlProgram.Profile;
import shaderstat.ir.Stage;

/** How programs and replies are written. */
public final class GlProtocol implements Protocol<GlProgram, GlReply> {
    private static final int OPENED = 0;
    private static final int LINKED = 1;
    private static final int REJECTED = 2;
    private static final int LACKING = 3;

    @Override
    public void putRequest(Wire wire, GlProgram program) {
        wire.putInt(program.shaders().size());
        for (GlShader shader : program.shaders()) {
            wire.putString(shader.stage().name());
            wire.putInt(shader.isAssembly() ? 1 : 0);
            wire.putString(shader.text());
        }
        wire.putStrings(program.attributes().keySet());
        program.attributes().values().forEach(wire::putInt);
        wire.putString(program.profile().name());
        wire.putInt(program.glslVersion());
        wire.putStrings(program.extensions());
        wire.putInt(program.separable() ? 1 : 0);
        wire.putInt(program.listings() ? 1 : 0);
    }

    @Override
    public GlProgram getRequest(Wire wire) {
        List<GlShader> shaders = new ArrayList<>();
        for (int left = wire.getInt(); left > 0; left--) {
            shaders.add(new GlShader(Stage.valueOf(wire.getString()), wire.getInt() == 1, wire.getString()));
        }
        Map<String, Integer> attributes = new LinkedHashMap<>();
        for (String name : wire.getStrings()) {
            attributes.put(name, wire.getInt());
        }
        return new GlProgram(
                Profile.valueOf(wire.getString()),
                wire.getInt(),
                wire.getStrings(),
                wire.getInt() == 1,
                attributes,
                shaders,
                wire.getInt() == 1);
    }

    @Override
    public void putReply(Wire wire, GlReply reply) {
        if (reply instanceof GlReply.Opened opened) {
            wire.putInt(OPENED);
            opened.device().write(wire);
        } else if (reply instanceof GlReply.Linked linked) {
            wire.putInt(LINKED);
            wire.putInt(linked.messages().size());
            for (GlReply.Message message : linked.messages()) {
                wire.putString(message.text());
                wire.putString(message.printed());
                wire.putLong(message.microseconds());
            }
        } else if (reply instanceof GlReply.Rejected rejected) {
            wire.putInt(REJECTED);
            wire.putInt(rejected.shader());
            wire.putString(rejected.log());
        } else {
            wire.putInt(LACKING);
            wire.putString(((GlReply.Lacking) reply).reason());
        }
    }

    @Override
    public GlReply getReply(Wire wire) {
        return switch (wire.getInt()) {
            case OPENED -> new GlReply.Opened(DeviceReport.read(wire));
            case LINKED -> new GlReply.Linked(getMessages(wire));
            case REJECTED -> new GlReply.Rejected(wire.getInt(), wire.getString());
            default -> new GlReply.Lacking(wire.getString());
        };
    }

    private static List<GlReply.Message> getMessages(Wire wire) {
        List<GlReply.Message> messages = new ArrayList<>();
        for (int left = wire.getInt(); left > 0; left--) {
            messages.add(new GlReply.Message(wire.getString(), wire.getString(), wire.getLong()));
        }
        return messages;
    }
}
