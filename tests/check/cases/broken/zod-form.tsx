import { useForm } from "react-hook-form";
export default function Signup() {
  const { register, handleSubmit } = useForm();
  return (
    <form onSubmit={handleSubmit(console.log)}>
      <input {...register("email")} />
      <button>Join</button>
    </form>
  );
}
