import { useFormik } from "formik";
export default function Signup() {
  const form = useFormik({ initialValues: { email: "" }, onSubmit: console.log });
  return (
    <form onSubmit={form.handleSubmit}>
      <input {...form.getFieldProps("email")} />
      <button>Join</button>
    </form>
  );
}
