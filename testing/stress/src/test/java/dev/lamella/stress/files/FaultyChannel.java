package dev.lamella.stress.files;

import dev.lamella.stress.files.Operation.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** An open file whose writes are operations of a {@link FaultyProvider}. */
final class FaultyChannel extends FileChannel {
    private final FileChannel real;
    private final FaultyProvider provider;
    private final Path path;

    FaultyChannel(FileChannel real, FaultyProvider provider, Path path) {
        this.real = real;
        this.provider = provider;
        this.path = path;
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
        try {
            provider.before(Kind.WRITE, path);
        } catch (Faults.DiskFull e) {
            real.write(bytes.slice(bytes.position(), bytes.remaining() / 2));
            throw e;
        }
        return real.write(bytes);
    }

    @Override
    public int write(ByteBuffer bytes, long position) throws IOException {
        provider.before(Kind.WRITE, path);
        return real.write(bytes, position);
    }

    @Override
    public long write(ByteBuffer[] buffers, int offset, int length) throws IOException {
        provider.before(Kind.WRITE, path);
        return real.write(buffers, offset, length);
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) throws IOException {
        provider.before(Kind.WRITE, path);
        return real.transferFrom(source, position, count);
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        provider.before(Kind.SET_ATTRIBUTE, path);
        real.truncate(size);
        return this;
    }

    /** May fail, but never waits for the disk: a kill loses nothing that the system has. */
    @Override
    public void force(boolean metadata) throws IOException {
        provider.before(Kind.SYNC, path);
    }

    @Override
    public int read(ByteBuffer bytes) throws IOException {
        return real.read(bytes);
    }

    @Override
    public int read(ByteBuffer bytes, long position) throws IOException {
        return real.read(bytes, position);
    }

    @Override
    public long read(ByteBuffer[] buffers, int offset, int length) throws IOException {
        return real.read(buffers, offset, length);
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        return real.transferTo(position, count, target);
    }

    @Override
    public long position() throws IOException {
        return real.position();
    }

    @Override
    public FileChannel position(long position) throws IOException {
        real.position(position);
        return this;
    }

    @Override
    public long size() throws IOException {
        return real.size();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) throws IOException {
        return real.map(mode, position, size);
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) throws IOException {
        return real.lock(position, size, shared);
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return real.tryLock(position, size, shared);
    }

    @Override
    protected void implCloseChannel() throws IOException {
        real.close();
    }
}
